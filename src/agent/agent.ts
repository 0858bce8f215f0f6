import type { Model } from "../models/model.ts";
import type { Claim } from "../runs/claim.ts";
import type { Conversation } from "./conversation.ts";
import type { Files } from "./write-path.ts";

/** All that the loop needs. It knows nothing of HTTP, SQL or git. */
export interface Agent {
  claim: Claim;
  conversation: Conversation;
  model: Model;
  /** Absent in a project without a repository. */
  files?: Files;
  /** Aborts on cancel, shutdown and the time limit. */
  signal: AbortSignal;
  /** Shows watchers the reply so far. */
  showText(text: string): void;
}
