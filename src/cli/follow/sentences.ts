import type { EventOf, RunEvent } from "../../protocol/run/events.ts";
import { failsOnBase } from "../../protocol/run/state.ts";
import { actionOf, lineCounts, optionLines, stepLines } from "../run-text.ts";
import { indented, type Line, oneLine, toned } from "../terminal/text.ts";

const LOOKING = new Map([
  ["read_file", "Read"],
  ["list_files", "Listed"],
  ["read_history", "Read the history of"],
  ["search_files", "Searched for"],
  ["show_diff", "Looked over its changes to"],
]);

const STEP_VERBS = { pending: "Reopened", in_progress: "Started", done: "Finished", skipped: "Skipped" };

const DECISIONS = {
  allow: "allowed the write",
  add_to_plan: "allowed the write, and added it to the plan",
  refuse: "refused the write",
};

/** What to say about an event. A newer server sends types that are not known here, which say nothing. */
export function sentencesOf(event: RunEvent): Line[] {
  switch (event.type) {
    case "workspace_opened": {
      const { merge, conflicts = [], baseBranch, startBranch, commit } = event;
      if (!merge) return [`Working from ${startBranch} at ${commit.slice(0, 7)}`];
      const paths = oneLine(conflicts.map(({ path }) => path).join(", "));
      return [
        `Merging ${baseBranch} at ${merge.base.slice(0, 7)} into ${startBranch}, with ${paths ? `conflicts in ${paths}` : "no conflict"}`,
      ];
    }
    case "resumed":
      return [toned("dim", "Resumed after a restart of the server")];
    case "compacted":
      return [toned("dim", "Summarised the conversation to make room")];
    case "notice":
      return [toned(event.code === "up_to_date" ? "dim" : "yellow", event.text)];
    case "model_retrying":
      return [
        toned(
          "yellow",
          `Asking the model again in ${Math.ceil(event.waitMs / 1_000)} s: ${oneLine(event.reason)}`,
        ),
      ];
    case "replied":
      // A reply with no call is the summary, which comes with the result.
      return event.text.trim() && event.tools.length > 0 ? [toned("dim", indented(event.text))] : [];
    case "said":
      return [toned("dim", indented(event.text))];
    case "agent_started":
      return event.queued
        ? [toned("dim", "Queued: the server is running as many outside agents as it may")]
        : [];
    case "request_failed":
      return [toned("yellow", `A request to the model failed: ${oneLine(event.reason)}`)];
    case "tool_returned":
      return callSentences(event);
    case "wrote":
      return writeSentences(event);
    case "plan_proposed":
      return [
        "",
        toned("bold", `Plan, revision ${event.revision}`),
        indented(event.summary),
        ...stepLines(
          event.steps,
          event.steps.filter(({ id }) => event.stillRemoved?.includes(id)),
        ),
        "",
      ];
    case "plan_approved":
      return event.edited
        ? [`${event.by.name} edited the plan and approved it`, ...stepLines(event.steps)]
        : [`${event.by.name} approved the plan`];
    case "plan_changes_requested":
      return [`${event.by.name} asked for changes to the plan`, indented(event.feedback)];
    case "plan_step_updated":
      return [toned("cyan", `${STEP_VERBS[event.status]} step ${event.step}: ${oneLine(event.title)}`)];
    case "question_asked":
      return [
        "",
        toned("bold", "The agent asks"),
        indented(event.question),
        ...optionLines(event.options),
        "",
      ];
    case "question_answered":
      return [`${event.by.name} answered`, indented(event.text)];
    case "question_expired":
      return [toned("yellow", "Nobody answered in time, so the agent goes on by its own judgement")];
    case "steered":
      return [`${event.by.name} steered the agent`, indented(event.text)];
    case "commented":
      return [
        `${event.by.name} ${event.suggestion === undefined ? "commented on" : "suggested a change to"} ${oneLine(event.path)}:${event.line}`,
        indented(event.body),
      ];
    case "comment_replied":
      return [`${event.by.name} replied to comment ${event.id}`, indented(event.body)];
    case "comment_answered":
      return [`The agent replied to comment ${event.id}`, indented(event.text)];
    case "suggestion_failed":
      return [
        toned("yellow", oneLine(`A suggestion goes to the agent as a comment. ${event.obstacle.text}`)),
      ];
    case "pause_requested":
      return [`${event.by.name} asked for a pause`];
    case "paused":
      return [toned("yellow", "Paused")];
    case "unpaused":
      return [`${event.by.name} resumed the run`];
    case "held":
      return event.overlaps.map(({ runId, element }) =>
        toned("yellow", `Run ${runId.slice(0, 8)} is working on ${oneLine(element)}`),
      );
    case "write_held":
      return event.writes.map((write) => [
        toned("yellow", `Held a write: ${actionOf(write, "proposed")} `),
        ...lineCounts(write),
      ]);
    case "held_write_decided":
      return [
        event.by
          ? `${event.by.name} ${DECISIONS[event.decision]}`
          : "Nobody answered, so the write was refused",
      ];
    case "check_started":
      return event.queued ? [toned("dim", `Queued: check ${oneLine(event.name)} waits for its turn`)] : [];
    case "check_finished":
      return [
        toned(
          event.status === "passed" ? "green" : "red",
          `Check ${oneLine(event.name)}: ${event.status.replaceAll("_", " ")}${failsOnBase(event) ? " (also fails on the base)" : ""}`,
        ),
      ];
    case "command_started":
      return event.queued
        ? [toned("dim", "Queued: a command waits for its turn")]
        : [event.folder ? `Running in ${oneLine(event.folder)}` : "Running", indented(event.command)];
    case "command_finished":
      return commandSentences(event);
    case "connector_failed":
      return [toned("yellow", oneLine(`${event.connector}: ${event.reason}`))];
    case "rewound":
      return [`${event.by.name} rewound the run`, indented(event.instructions)];
    case "pushed":
      return [`Committed ${event.commit.slice(0, 7)} to ${event.branch}`];
    case "draft_changed":
      if (event.by) return [`${event.by.name} marked the pull request ready`];
      return [event.draft ? "The pull request is now a draft" : "The pull request is now ready"];
    default:
      return [];
  }
}

function callSentences({ tool, subject, error, cause }: EventOf<"tool_returned">): Line[] {
  if (error) return [toned("yellow", oneLine(`The agent's call to ${tool} failed: ${cause?.text ?? error}`))];
  const verb = LOOKING.get(tool);
  return verb ? [toned("dim", `${verb} ${oneLine(subject ?? "the files")}`)] : [];
}

function commandSentences(result: EventOf<"command_finished">): Line[] {
  const { status, exitCode, isTrial, refusedHosts = [], leftOut } = result;
  const ending = exitCode === undefined ? status.replaceAll("_", " ") : `exit code ${exitCode}`;
  return [
    toned(status === "passed" ? "green" : "red", `Command: ${ending}`),
    ...(isTrial ? [toned("dim", "The plan is not approved, so it ran offline and kept no changes")] : []),
    ...refusedHosts.map((host) => toned("yellow", `The sandbox refused ${oneLine(host)}`)),
    ...leftOut.paths.map(({ path, text }) => toned("yellow", oneLine(`Left out ${path}: ${text}`))),
  ];
}

function writeSentences(write: EventOf<"wrote">): Line[] {
  const findings = write.findings.map(({ rule, message }) =>
    toned("yellow", indented(`${rule}: ${message}`)),
  );
  if (write.blocked) return [toned("red", `Blocked a write to ${oneLine(write.path)}`), ...findings];
  const action = actionOf(write, "done") + (write.by ? `, as ${write.by.name} suggested` : "");
  return [write.from ? action : [`${action} `, ...lineCounts(write)], ...findings];
}
