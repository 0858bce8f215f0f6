import type { Captured } from "../../checkout/capture.ts";
import type { CheckResult, CheckRun } from "../../protocol/run/checks.ts";
import type { Printed } from "../../protocol/run/output.ts";
import type { RunState } from "../../protocol/run/state.ts";
import { failsOnBase, outputId } from "../../protocol/run/state.ts";
import { showPath } from "../../workspace/output.ts";
import type { Conversation } from "../conversation.ts";
import { refusalText } from "./results.ts";

const LEFT_OUT_NAMED = 20;

/** A check's result. A failure that the conversation already holds is only named. */
export function checkReport(
  { checks }: RunState,
  messages: Conversation["messages"],
  { name, result }: CheckRun,
): string {
  if (!result) return `Check ${name}: cut off.`;
  const wasTold = (earlier: CheckResult): boolean => {
    const report = fullReport(name, earlier);
    return messages.some((message) => message.role !== "assistant" && message.text.includes(report));
  };
  const { status, whole } = result;
  const isOld = checks.some(
    (earlier) => earlier.result && isSameFailure(earlier.result, result) && wasTold(earlier.result),
  );
  if (status === "passed" || !whole || !isOld)
    return [fullReport(name, result), ...causes(result)].join("\n");
  const output = "[It printed the same as when you last saw it fail, apart from timings.]";
  return checkResult(name, { ...result, code: undefined, output });
}

/** What is known beside the output. */
function causes(result: CheckResult): string[] {
  const { dependencies, hidden, onBase } = result;
  const more =
    hidden && hidden.count > hidden.paths.length ? `, and ${hidden.count - hidden.paths.length} more` : "";
  const lines = [
    dependencies?.from === "run" &&
      `[Dependencies were installed afresh, for ${dependencies.paths?.map(showPath).join(", ")}.]`,
    hidden &&
      `[It could not see these hidden files: ${hidden.paths.map(showPath).join(", ")}${more}. If it needs one, do not recreate it: say so in report_outcome, and an owner can exempt it.]`,
    onBase &&
      (failsOnBase(result)
        ? "[It also fails on the base, without your changes, though perhaps for another reason. It still counts against the work: if it is not yours to mend, say so in report_outcome.]"
        : "[It passes on the base, without your changes.]"),
  ];
  return lines.filter((line) => typeof line === "string");
}

/** What a command changed that cannot be a write. */
export function leftOutLines(leftOut: Captured["leftOut"]): string[] {
  const lines = leftOut
    .slice(0, LEFT_OUT_NAMED)
    .map(({ path, why }) => `Its change to ${showPath(path)} was left out. ${why.text}`);
  return leftOut.length > lines.length ? [...lines, `So were ${leftOut.length - lines.length} more.`] : lines;
}

function isSameFailure(a: CheckResult, b: CheckResult): boolean {
  return (
    a.status === b.status &&
    a.exitCode === b.exitCode &&
    a.code === b.code &&
    a.whole?.digest === b.whole?.digest
  );
}

export function checkResult(name: string, result: CheckResult): string {
  const { status, exitCode, output } = result;
  return `Check ${name}: ${status.replaceAll("_", " ")}${exitCode ? ` (exit code ${exitCode})` : ""}.\n${refusalText(result, output)}`.trim();
}

function fullReport(name: string, result: CheckResult): string {
  return checkResult(name, { ...result, output: boundedOutput(result) });
}

/** The end of an output, with what it lacks and the way to that. */
function boundedOutput({ output, whole }: Printed): string {
  if (!whole?.linesCut) return output;
  return `[The first ${whole.linesCut} of ${whole.lines} lines are left out. Page or search them with read_output, id ${outputId(whole.hash)}.]\n${output}`;
}
