import type { Logger } from "pino";
import type { Store } from "../store/store.ts";
import type { Wakeups } from "../store/wakeups.ts";
import type { RunLog } from "./log.ts";

/** What everything that starts, advances or follows runs is given. */
export interface RunsContext {
  store: Store;
  log: RunLog;
  wakeups: Wakeups;
  logger: Logger;
  /** The address in links. */
  publicUrl: string;
}
