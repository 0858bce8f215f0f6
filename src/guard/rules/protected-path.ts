import { say } from "../messages.ts";
import { listed, type RuleType } from "./rule-type.ts";

export const protectedPath: RuleType<"protected_path"> = {
  reads: "path",
  inspector:
    ({ hidden }) =>
    ({ path }) => [
      {
        key: path,
        problem: say(hidden ? "finding.hidden" : "finding.protected", { path }),
        advice: say("finding.protected.advice"),
      },
    ],
  demands: ({ hidden, files }) => [listed(hidden ? "do not read or change" : "do not change", files)],
};
