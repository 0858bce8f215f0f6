import { z } from "zod";
import { Coded, Worded } from "../coded.ts";
import { ForgeKind } from "../forges.ts";
import { say } from "../messages.ts";
import { RepositoryInput } from "../settings.ts";
import { Name, otherwise, requiredText, withAtMost } from "../text.ts";
import { forProcess } from "./check-settings.ts";

const { apiUrl: OptionalHttpUrl, token: OptionalToken } = RepositoryInput.shape;

const MOST_VARIABLES = 200;
const ProcessText = forProcess(z.string().max(20_000));
const VariableName = z.string().regex(/^[A-Za-z_]\w{0,199}$/);
/** As the server names them, without the connector's prefix. */
const ToolNames = z.array(requiredText(200)).max(1_000).default([]);

export const ConnectorForge = z.object({
  kind: ForgeKind,
  /** Repositories are at `gitUrl/owner/name.git`. */
  gitUrl: requiredText(1_000).refine((url) => !/[?#]/.test(url), otherwise(say("input.holds_query"))),
  apiUrl: OptionalHttpUrl,
});
export type ConnectorForge = z.infer<typeof ConnectorForge>;

/** Either `url`, for Streamable HTTP, or `command`, for stdio. */
export const ConnectorInput = z.object({
  name: Name,
  url: OptionalHttpUrl,
  command: ProcessText.trim().min(1).optional(),
  args: z.array(ProcessText).max(200).optional(),
  env: withAtMost(MOST_VARIABLES, z.record(VariableName, ProcessText)).optional(),
  /** Sent to `url` and to the forge. */
  token: OptionalToken,
  /** The projects whose runs may use it. With none, only admins can use it, unless `allProjects` is set. */
  projectIds: z.array(z.string().max(100)).max(1_000).optional(),
  allProjects: z.boolean().default(false),
  /** Believes the tools that call themselves read-only. */
  trusted: z.boolean().default(false),
  forge: ConnectorForge.optional(),
  readOnlyTools: ToolNames,
  /** The write tools that a forge connector may run. */
  allowedTools: ToolNames,
  /** For connecting, and then again for listing the tools. */
  connectTimeoutSeconds: z.int().min(1).max(600).default(30),
  callTimeoutSeconds: z.int().min(1).max(3_600).default(60),
});
export type ConnectorInput = z.infer<typeof ConnectorInput>;

/** `url` and `args` are masked. `forge` is also set where it was recognised from `url`. */
export const Connector = ConnectorInput.omit({ token: true, env: true }).extend({
  id: z.string(),
  createdAt: z.string(),
  /** Made from the first name and then kept, because a run holds on to its tools' names. */
  toolPrefix: z.string(),
  hasToken: z.boolean(),
  envNames: z.array(z.string()),
});
export type Connector = z.infer<typeof Connector>;

/** All that someone who is not an admin sees of a connector. */
export const ConnectorChoice = Connector.pick({ id: true, name: true, projectIds: true, allProjects: true });
export type ConnectorChoice = z.infer<typeof ConnectorChoice>;

export const ConnectorReport = z.object({
  ok: z.boolean(),
  /** Why the test failed. */
  detail: z.string().optional(),
  ...Coded.shape,
  tools: z.array(
    z.object({
      /** As the server names it. */
      name: z.string(),
      description: z.string(),
      access: z.enum(["read", "write"]),
      /** Whether a call is refused while a workspace is open. */
      refused: z.boolean(),
      /** Why the agent is not offered the tool. */
      dropped: z.string().optional(),
      droppedMessage: Worded.optional(),
      /** What was changed in its schema. */
      adapted: z.string().optional(),
      adaptedMessage: Worded.optional(),
    }),
  ),
});
export type ConnectorReport = z.infer<typeof ConnectorReport>;
