import { Option } from "commander";
import type { Run } from "../../protocol/api/run.ts";
import { verdictOf } from "../../protocol/api/verdict.ts";
import { shortId } from "../client/find.ts";
import type { Cli } from "../command.ts";
import { EXIT, exitCodeOfRun } from "../exit-codes.ts";
import { isViewerOf } from "../run-needs.ts";
import { modelOf, outcomeLines, reasonLines, statusOf, totalsOf } from "../run-text.ts";
import { toned } from "../terminal/text.ts";
import { follow } from "./follow.ts";

export interface WatchFlags {
  json?: boolean;
  detach?: boolean;
}

export function detachOption(): Option {
  return new Option("-d, --detach", "print the run's id, and do not follow it");
}

/** Follows a run to its end, prints where its work went, and sets the exit code. Ctrl-C only detaches. */
export async function watch(cli: Cli, started: Run, { json, detach }: WatchFlags): Promise<void> {
  const { client, terminal, suggest } = cli;
  const id = shortId(started.id);
  const page = client.pageUrl(`/runs/${started.id}`);
  const isViewer = !detach && (await isViewerOf(client, started));
  const interruption = new AbortController();
  const interrupt = (): void => interruption.abort();
  process.once("SIGINT", interrupt);
  try {
    terminal.say([toned("bold", `Run ${id}`), `, with ${modelOf(started)}: ${page}`]);
    if (started.queuePosition)
      terminal.say(`Waiting for a free slot, number ${started.queuePosition} in the queue`);
    if (detach) return json ? terminal.printJson(started) : terminal.print(started.id);
    await follow(cli, started.id, interruption.signal, { isViewer });
  } finally {
    process.off("SIGINT", interrupt);
  }

  if (interruption.signal.aborted) {
    terminal.say(
      "",
      "Detached. The run goes on.",
      `  Follow it:  ${suggest(`runs watch ${id}`)}`,
      ...(isViewer ? [] : [`  Cancel it:  ${suggest(`runs cancel ${id}`)}`]),
    );
    process.exitCode = EXIT.interrupted;
    return;
  }

  const run = await client.get<Run>(`/runs/${started.id}`);
  terminal.say("", [statusOf(run), ": ", ...totalsOf(run)], ...reasonLines(run), ...outcomeLines(run));
  if (run.changes.files > 0 && run.publication?.status !== "published") {
    terminal.say(`The work is kept. See it with \`${suggest(`runs diff ${id}`)}\`, or publish it at ${page}`);
  }
  if (verdictOf(run) === "needs_work" && !isViewer) {
    terminal.say("", `  Take it further:  ${suggest(`runs continue ${id} "..."`)}`);
    if (run.branch && run.readiness?.reasons.some(({ code }) => code === "conflict"))
      terminal.say(`  Merge its base:   ${suggest(`runs continue ${id} --update-branch`)}`);
    if (run.pullRequest?.draft) terminal.say(`  Mark it ready:    ${suggest(`runs ready ${id}`)}`);
  }
  const result = run.pullRequest?.url ?? run.branch;
  if (json) terminal.printJson(run);
  else if (result) terminal.print(result);
  process.exitCode = exitCodeOfRun(run);
}
