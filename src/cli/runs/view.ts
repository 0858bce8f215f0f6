import type { ChangedFile } from "../../protocol/api/changes.ts";
import type { CommentReply, Page } from "../../protocol/api/run.ts";
import { labelOf } from "../../protocol/run/notes.ts";
import { atRest, finishedSteps } from "../../protocol/run/plan-edits.ts";
import { hasEnded } from "../../protocol/run/state.ts";
import { shortId } from "../client/find.ts";
import type { ClientFlags } from "../command.ts";
import { watch } from "../follow/watch.ts";
import { isViewerOf, needLines, needOf } from "../run-needs.ts";
import {
  lineCounts,
  modelOf,
  optionLines,
  outcomeLines,
  reasonLines,
  statusOf,
  stepLines,
  totalsOf,
} from "../run-text.ts";
import { indented, type Line, oneLine, toned } from "../terminal/text.ts";
import { heldDiffOf } from "./held-write.ts";
import { commandOnRun, openRun } from "./run-command.ts";

export const viewCommand = commandOnRun("view", "show a run's plan, question, changes and outcome", [
  "runs view 3f2a9c1e",
  "runs view 3f2a --json | jq -r .branch",
])
  .option("--json", "print the API's reply")
  .action(view);

async function view(id: string, flags: ClientFlags): Promise<void> {
  const cli = await openRun(id, flags);
  const { client, terminal, run } = cli;
  if (flags.json) return terminal.printJson(run);

  const { plan, question, heldWrite } = run;
  const [changes, comments, held] = await Promise.all([
    client.get<Page<ChangedFile>>(`/runs/${run.id}/changes`),
    client.get<Page<CommentReply>>(`/runs/${run.id}/comments`),
    heldWrite && heldDiffOf(client, run.id, heldWrite),
  ]);
  const facts = {
    Profile: modelOf(run),
    Started: `${run.createdAt}, by ${run.createdBy.name}`,
    Continues: run.parentRunId && shortId(run.parentRunId),
    "Continued in": run.continuedIn.map(shortId).join(", "),
    Base: run.baseBranch,
    Branch: run.branch,
    "Pull request": run.pullRequest && run.pullRequest.url + (run.pullRequest.draft ? " (draft)" : ""),
    Page: client.pageUrl(`/runs/${run.id}`),
  };
  const progress = plan && `${finishedSteps(plan)} of ${plan.steps.length} finished`;
  const review = run.waitingFor === "plan" ? "waiting for review" : progress;
  terminal.print(
    [toned("bold", oneLine(run.title)), ` ${shortId(run.id)}`],
    [statusOf(run), ": ", ...totalsOf(run)],
    ...reasonLines(run),
    "",
    ...Object.entries(facts).flatMap(([name, value]) =>
      value ? [[toned("dim", name.padEnd(14)), value]] : [],
    ),
    ...section("Task", [indented(run.task)]),
    ...(plan
      ? section(`Plan, revision ${plan.revision}, ${review}`, [
          indented(plan.summary),
          ...stepLines((hasEnded(run) ? atRest(plan) : plan).steps, plan.removed),
        ])
      : []),
    ...(question ? section("Question", [indented(question.question), ...optionLines(question.options)]) : []),
    ...section("Held write", held ?? []),
    ...section("Changes", changes.items.map(changeLine)),
    ...section("Comments", comments.items.flatMap(commentLines)),
    ...section("Outcome", outcomeLines(run)),
  );
  const need = needOf(run);
  if (need) terminal.say("", ...needLines(cli, run.id, need, await isViewerOf(client, run)));
}

function section(heading: string, lines: Line[]): Line[] {
  return lines.length > 0 ? ["", toned("bold", heading), ...lines] : [];
}

function changeLine(file: ChangedFile): Line {
  return [`  ${file.status.padEnd(9)}${oneLine(file.path)} `, ...lineCounts(file)];
}

function commentLines(comment: CommentReply): Line[] {
  const { id, by, status, open, body, replies = [] } = comment;
  const standing = status.replaceAll("_", "-") + (open && status === "answered" ? ", still open" : "");
  return [
    [
      `  ${oneLine(by.name)} on ${oneLine(labelOf({ ...comment, sightings: [] }, []))} (${standing}) `,
      toned("dim", id),
    ],
    indented(body, 4),
    ...replies.flatMap((reply) => [
      toned("dim", `    ${oneLine(reply.by?.name ?? "The agent")} replied`),
      indented(reply.body, 6),
    ]),
  ];
}

export const watchCommand = commandOnRun("watch", "follow a run to its end, and exit with its verdict", [
  "runs watch 3f2a9c1e",
  'runs watch 3f2a && echo "It is ready"',
])
  .option("--json", "print the ended run as JSON")
  .action(async (id: string, flags: ClientFlags) => {
    const cli = await openRun(id, flags);
    await watch(cli, cli.run, flags);
  });
