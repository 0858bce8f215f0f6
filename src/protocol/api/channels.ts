import { z } from "zod";
import { Coded } from "../coded.ts";
import { say } from "../messages.ts";
import { Name, otherwise } from "../text.ts";
import { Run } from "./run.ts";
import { Budget } from "./usage.ts";

const ChannelUrl = z
  .string()
  .trim()
  .max(2_000)
  .refine((url) => z.url({ protocol: /^https?$/ }).safeParse(url).success, otherwise(say("input.not_http")))
  .refine((url) => !/^[^:]*:[/\\]*[^/\\?#]*@/.test(url), otherwise(say("channel.url_has_login")))
  .meta({ format: "uri" });

const SigningSecret = z
  .string()
  .trim()
  .min(16)
  .max(200)
  .refine(
    (secret) => !secret.startsWith("whsec_") || z.base64().safeParse(secret.slice("whsec_".length)).success,
    otherwise(say("channel.secret_not_encoded")),
  );

export const ChannelInput = z.object({
  kind: z.enum(["webhook", "slack"]),
  url: ChannelUrl,
  name: Name.optional(),
  /** Signs a webhook. Left out, one is generated. */
  secret: SigningSecret.optional(),
});
export type ChannelInput = z.infer<typeof ChannelInput>;

const Named = z.object({ id: z.string(), name: z.string() });

/** What a channel is told. It is also a webhook's body. */
export const Notification = z.object({
  type: z.enum([
    "run.needs_you",
    "run.reminder",
    "run.ended",
    "schedule.paused",
    "budget.warning",
    "channel.test",
  ]),
  timestamp: z.string(),
  data: z.object({
    /** Ridealong's own words, never a person's or a model's. */
    headline: z.string(),
    ...Coded.shape,
    /** The question, the plan's summary, the error or the like. */
    detail: z.string().optional(),
    url: z.string(),
    project: Named,
    run: Run.pick({
      id: true,
      title: true,
      status: true,
      readiness: true,
      needsYou: true,
      waitUntil: true,
      pullRequest: true,
    }).optional(),
    schedule: Named.optional(),
    budget: Budget.optional(),
  }),
});
export type Notification = z.infer<typeof Notification>;

export const Delivery = z.object({
  /** Sent as `webhook-id`, the same in every attempt. */
  id: z.string(),
  createdAt: z.string(),
  notification: Notification,
  /** A call for a person is `dropped` when the run no longer needs that of them before it gets through. */
  status: z.enum(["pending", "delivered", "failed", "dropped"]),
  attempts: z.int(),
  nextAttemptAt: z.string().optional(),
  /** Why the last attempt failed. */
  error: z.string().optional(),
  ...Coded.shape,
});
export type Delivery = z.infer<typeof Delivery>;

export const Channel = ChannelInput.pick({ kind: true, name: true }).extend({
  id: z.string(),
  projectId: z.string(),
  createdAt: z.string(),
  /** With "…" for what may be secret: a Slack address's path, and any query. */
  url: z.string(),
  /** Only an address that an admin set may be private. */
  urlSetByAdmin: z.boolean(),
  /** Only in the reply to the request that generated it. */
  secret: z.string().optional(),
  lastDelivery: Delivery.optional(),
});
export type Channel = z.infer<typeof Channel>;
