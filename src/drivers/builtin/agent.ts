import type { Model } from "../../models/model.ts";
import type { Message } from "../../protocol/message.ts";
import type { Caller } from "../tools/tool.ts";

/** All that the loop needs. It knows nothing of HTTP, SQL or git. */
export interface Agent extends Caller {
  model: Model;
  /** The limit of its profile or its project that the run has reached, if any. */
  reachedLimit(): Promise<Message | undefined>;
}
