import { z } from "zod";
import { Coded } from "../coded.ts";
import { ProviderKind } from "../models.ts";
import { AgentChoice, AgentKind } from "../settings.ts";
import { CheckSettingsReply } from "./check-settings.ts";
import { ConnectorInput } from "./connectors.ts";

/** With no `command`, a known kind is installed. `args` take the place of the kind's own. */
export const AgentInput = ConnectorInput.pick({ name: true, command: true, args: true, env: true }).extend({
  kind: AgentKind,
});
export type AgentInput = z.infer<typeof AgentInput>;

export const Agent = AgentInput.omit({ env: true }).extend({
  ...AgentChoice.shape,
  createdAt: z.string(),
  envNames: z.array(z.string()),
  /** Of the package that Ridealong installs. */
  version: z.string().optional(),
  status: z.enum(["installing", "ready", "failed"]).describe("On the machine that answers."),
  progress: z.object({ megabytes: z.int(), total: z.int() }).optional(),
  /** Why it failed. */
  detail: z.string().optional(),
  ...Coded.shape,
});
export type Agent = z.infer<typeof Agent>;

const AgentKindFacts = z.object({
  kind: AgentKind,
  title: z.string(),
  speaks: z.array(ProviderKind),
  termsUrl: z.string().optional(),
  /** The least major version of Node. */
  node: z.int().optional(),
  release: z.object({ package: z.string(), version: z.string(), megabytes: z.int() }).optional(),
});
export type AgentKindFacts = z.infer<typeof AgentKindFacts>;

export const AgentKinds = z.object({
  items: z.array(AgentKindFacts),
  sandbox: CheckSettingsReply.shape.sandbox,
});
export type AgentKinds = z.infer<typeof AgentKinds>;
