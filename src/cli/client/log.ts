import type { Page } from "../../protocol/api/run.ts";
import type { RunEvent } from "../../protocol/run/events.ts";
import type { Write } from "../../protocol/run/writes.ts";
import type { Client } from "./client.ts";

export async function readLog(client: Client, runId: string, signal?: AbortSignal): Promise<RunEvent[]> {
  const events: RunEvent[] = [];
  let after: string | undefined = "0";
  while (after) {
    const page: Page<RunEvent> = await client.get(`/runs/${runId}/events?after=${after}`, signal);
    events.push(...page.items);
    after = page.nextCursor;
  }
  return events;
}

/** A run's writes by id, held ones too. Only the log has them whole, and unlike the snapshot it keeps its shape. */
export async function readWrites(client: Client, runId: string): Promise<Map<string, Write>> {
  const writes = new Map<string, Write>();
  for (const event of await readLog(client, runId)) {
    if (event.type === "wrote") writes.set(event.id, event);
    if (event.type === "write_held") for (const write of event.writes) writes.set(write.id, write);
  }
  return writes;
}
