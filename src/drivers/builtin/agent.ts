import type { Model } from "../../models/model.ts";
import type { Caller } from "../tools/tool.ts";

/** All that the loop needs. It knows nothing of HTTP, SQL or git. */
export interface Agent extends Caller {
  model: Model;
}
