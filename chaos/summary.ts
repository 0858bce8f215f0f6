import { percentile } from "../bench/report.ts";
import type { Fault, History, RunHistory } from "./history.ts";
import { cutOffIn, hitsOf, outsideHitsOf, peakSlots, TAKEOVER_MS, takeoversOf } from "./impact.ts";
import { OUTSIDE_MOMENTS } from "./moments.ts";

/** A cell for each row of the table. */
export type Figures = Record<string, string>;

export function summarise(history: History): Figures {
  const { faults, runs, reviews } = history;
  const list = (...counts: number[]): string => counts.map((count) => count.toLocaleString("en")).join(", ");
  const struck = (kind: Fault["kind"]): number => faults.filter((fault) => fault.kind === kind).length;
  const remarks = reviews.flatMap((review) => review.remarks).filter(({ fate }) => fate !== "refused");
  const said = (kind: string): number => remarks.filter((remark) => remark.kind === kind).length;
  const writes = runs.flatMap(({ events }) => events).filter(({ type }) => type === "wrote").length;
  const outside = runs.filter(({ run }) => run.agent);
  const cutOff = (some: RunHistory[]): number => cutOffIn(some.flatMap(({ events }) => events));
  const hits = hitsOf(history);
  const outsideHits = outsideHitsOf(history);
  const times = takeoversOf(history).map(({ ms }) => ms);
  const seconds = (share: number): string => `${(percentile(times, share) / 1000).toFixed(1)} s`;
  const late = times.filter((ms) => ms > TAKEOVER_MS).length;

  return {
    Processes: list(history.processes),
    "Kills, frozen workers, database restarts": list(struck("kill"), struck("freeze"), struck("restart")),
    "Kills that hit a running, a waiting and a publishing run": list(
      hits.running,
      hits.waiting,
      hits.publishing,
    ),
    "Kills during an outside agent's run": list(outsideHits.length),
    "Of those, aimed at a model request, a command, a checkpoint, the storing of its home, and its resuming":
      list(...OUTSIDE_MOMENTS.map((moment) => outsideHits.filter((fault) => fault.moment === moment).length)),
    "Commands cut off, and those of an outside agent": list(cutOff(runs), cutOff(outside)),
    "Runs, and those of an outside agent": list(runs.length, outside.length),
    "Pull requests": list(history.pullRequests.length),
    "Most runs at once": `${peakSlots(history)} in ${history.slots} slots`,
    "Acknowledged comments, answers, messages and writes": list(
      said("comment"),
      said("answer"),
      said("steering"),
      writes,
    ),
    "Requests that had to be sent again": list(history.retries),
    "Sandboxed processes left behind": list(history.strays.length),
    "Time until a run goes on: median, worst": `${seconds(0.5)}, ${seconds(1)}`,
    [`Times over ${TAKEOVER_MS / 1000} seconds`]: `${late} of ${list(times.length)}`,
  };
}

/** In Markdown, with a column for each database. */
export function tableOf(columns: { title: string; figures: Figures }[]): string {
  const names = new Set(columns.flatMap(({ figures }) => Object.keys(figures)));
  const row = (cells: string[]): string => `| ${cells.join(" | ")} |`;
  return [
    row(["", ...columns.map(({ title }) => title)]),
    `|${"---|".repeat(columns.length + 1)}`,
    ...[...names].map((name) => row([name, ...columns.map(({ figures }) => figures[name] ?? "")])),
  ].join("\n");
}
