import { Counter, type Registry } from "prom-client";
import { verdictOf } from "../protocol/api/verdict.ts";
import { CheckStatus } from "../protocol/run/checks.ts";
import { EndStatus } from "../protocol/run/events.ts";
import { spentIn } from "../usage/ledger.ts";
import type { Metrics } from "./types.ts";

const TOKEN_KINDS = {
  input: "input",
  output: "output",
  cacheRead: "cache_read",
  cacheWrite: "cache_write",
} as const;

/** Counts the events that this process appends. */
export function createRunCounters(registry: Registry): Metrics["countEvents"] {
  const registers = [registry];
  const plain = (name: string, help: string): Counter =>
    new Counter({ name: `ridealong_${name}_total`, help, registers });

  /** Each series starts at 0, or Prometheus would miss its first rise. */
  function split<Value extends string>(
    name: string,
    help: string,
    label: string,
    values: readonly Value[],
  ): (value: Value, amount?: number) => void {
    const counter = new Counter({ name: `ridealong_${name}_total`, help, labelNames: [label], registers });
    for (const value of values) counter.inc({ [label]: value }, 0);
    return (value, amount = 1) => counter.inc({ [label]: value }, amount);
  }

  const started = plain("runs_started", "Runs that took a slot.");
  const resumed = plain("runs_resumed", "Runs taken over from a process that stopped.");
  const needingWork = plain("runs_needing_work", "Runs that succeeded, with reasons against their work.");
  const steps = plain("steps", "Replies from models.");
  const retries = plain("model_retries", "Requests to models that were made again.");
  const cost = plain("cost_usd", "Dollars spent on models whose prices are known.");
  const ended = split("runs_ended", "Runs that ended.", "status", EndStatus.options);
  const tokens = split("tokens", "Tokens, by the providers' count.", "kind", Object.values(TOKEN_KINDS));
  const calls = split("tool_calls", "Tool calls that returned.", "result", ["ok", "error"]);
  const writes = split("writes", "Writes by agents.", "result", ["applied", "blocked", "held"]);
  const checks = split("checks", "Checks that finished.", "status", CheckStatus.options);
  const publications = split("publications", "Attempts to publish.", "result", ["published", "failed"]);

  return (events, readiness) => {
    for (const { usage, costUsd } of events.flatMap(spentIn)) {
      for (const [field, kind] of Object.entries(TOKEN_KINDS))
        tokens(kind, Math.max(0, usage[field as keyof typeof TOKEN_KINDS]));
      cost.inc(Math.max(0, costUsd ?? 0));
    }
    for (const event of events) {
      if (event.type === "ended" && verdictOf({ ...event, readiness }) === "needs_work") needingWork.inc();
      if (event.type === "replied") steps.inc();
      else if (event.type === "tool_returned") calls(event.error === undefined ? "ok" : "error");
      else if (event.type === "wrote" && event.call) writes(event.blocked ? "blocked" : "applied");
      else if (event.type === "write_held") writes("held");
      else if (event.type === "check_finished") checks(event.status);
      else if (event.type === "model_retrying") retries.inc();
      else if (event.type === "started") started.inc();
      else if (event.type === "resumed") resumed.inc();
      else if (event.type === "published") publications("published");
      else if (event.type === "publish_failed") publications("failed");
      else if (event.type === "ended") ended(event.status);
    }
  };
}
