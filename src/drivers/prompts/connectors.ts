import type { ConnectorFailure } from "../../connectors/session.ts";

const GAPS_LISTED = 20;

/** What the run was meant to have and lacks. What a server said as it failed stays out of the prompt. */
export function aboutMissingTools(failures: readonly ConnectorFailure[]): string {
  const down = failures.flatMap(({ connector, tool }) =>
    tool ? [] : `- Every tool of ${connector}, which could not be connected to.`,
  );
  const dropped = failures.flatMap(({ connector, tool, code, reason }) =>
    tool && code !== "connector.adapted" ? `- ${JSON.stringify(tool)} of ${connector}: ${reason}` : [],
  );
  const gaps = [...down, ...dropped];
  if (gaps.length === 0) return "";
  const rest = gaps.length > GAPS_LISTED ? [`- and ${gaps.length - GAPS_LISTED} more`] : [];
  return [
    "\n\n# Connector tools that this run lacks",
    "If the task needs one, do not guess what it would have given: say so in report_outcome.",
    ...gaps.slice(0, GAPS_LISTED),
    ...rest,
  ].join("\n");
}
