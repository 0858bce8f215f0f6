import type { Sandbox } from "../checks/sandbox.ts";
import type { DeliveryContext } from "../delivery/context.ts";
import type { DriverContext } from "../drivers/driver.ts";

export interface WorkerContext extends DeliveryContext, DriverContext {
  sandbox: Sandbox;
}

/** Whether to send this process work. It asks nothing of the database, since anyone may ask it. */
export function healthOf({
  draining,
  wakeups,
}: Pick<WorkerContext, "draining" | "wakeups">): "ok" | "draining" | "database_unreachable" {
  if (draining.aborted) return "draining";
  return wakeups.isConnected() ? "ok" : "database_unreachable";
}
