import { LIMITS } from "../../protocol/limits.ts";
import type { CommandRun } from "../../protocol/run/commands.ts";
import type { Outcome } from "../../protocol/run/events.ts";
import type { Plan, StepStatus } from "../../protocol/run/plan.ts";
import { type InboxItem, isAbandoned, type RunState } from "../../protocol/run/state.ts";
import { updateStep } from "../../review/plan.ts";
import { askQuestion } from "../../review/questions.ts";
import { dealWithComment } from "./comments.ts";
import {
  ASSUMED_DECIMALS,
  CHANGELOG,
  DECIMALS_QUESTION,
  decimalsAsked,
  FORGOTTEN_JOB,
  type Job,
  movesOf,
  TESTS,
  UNITS,
} from "./feature.ts";
import { SAMPLE_TASK } from "./files.ts";
import { jobFor, propose } from "./plans.ts";
import { type Call, execute, hasChanged, oneLine, read, type Scene, type Turn, tell, write } from "./turn.ts";

const ONLY_A_SCRIPT =
  "I am only a script, not a model. I know one task, on the sample's repository, so I changed nothing. For real work, add a provider and choose a profile that uses it.";

const YOUR_TURN = {
  question:
    'Your turn to review. In **Changes**, click a line\'s number. Try asking for a change on `3.28` in `units.js`, asking a question on `?? "m"` in `routes.js`, or **Suggest a change** on any line. I read them once you answer here. Shall I go on?',
  options: ["Go on"],
};
const STEPS_BEFORE_YOUR_TURN = 2;

const FIRST_READS = ["package.json", "src/api/routes.js", "src/core/tides.js", "README.md"];

type Step = Plan["steps"][number] & { job?: Job };

/** `task` is the one that began the thread, and `heard` is what people have said since the last turn. */
export async function nextTurn(
  task: string,
  scene: Scene | undefined,
  heard: readonly InboxItem[],
): Promise<Turn> {
  const manifest = await scene?.workspace.readText("package.json");
  const { say, calls } =
    scene && task === SAMPLE_TASK && manifest?.includes('"name": "tides"')
      ? await decide(scene)
      : { say: ONLY_A_SCRIPT, calls: [reportOutcome({ status: "blocked", summary: ONLY_A_SCRIPT })] };
  const thanks = messagesIn(heard).map(
    (text) => `I read your message, “${text}”. A script cannot act on it, so it goes in my report.`,
  );
  if (heard.some(({ type }) => type === "suggestion_applied"))
    thanks.push("Thank you for your edit. I keep it as it is.");
  return { say: [say, ...thanks].filter(Boolean).join("\n\n"), calls };
}

async function decide(scene: Scene): Promise<Turn> {
  const { state } = scene;
  if (state.steps === 0) return begin(scene);
  const proposal = propose(state);
  if (proposal) return proposal;

  const steps = (state.plan?.steps ?? []).map((step) => ({ ...step, job: jobFor(scene, step) }));
  return (
    (await dealWithComment(scene)) ??
    ask(scene, steps) ??
    (await takeStep(scene, steps)) ??
    (await stepOutsidePlan(scene, steps)) ??
    runTests(scene) ??
    report(scene, steps)
  );
}

function begin(scene: Scene): Turn {
  if (scene.state.created.parentRunId)
    return {
      say: "I am the same script, picking up where I left off.",
      calls: [read(scene, "package.json")],
    };
  const present = scene.workspace.paths();
  return {
    say: "I am a script, not a model, but the repository, the tools and your review are all real. First I read the code.",
    calls: FIRST_READS.filter((path) => present.includes(path)).map((path) => read(scene, path)),
  };
}

function ask({ state }: Scene, steps: readonly Step[]): Turn | undefined {
  const { created, questions, questionsAsked } = state;
  if (created.parentRunId || questionsAsked >= LIMITS.questionsPerRun) return undefined;
  if (questions.length === 0)
    return {
      say: "One thing the code cannot tell me.",
      calls: [tell("ask_human", DECIMALS_QUESTION, askQuestion)],
    };
  const hasEnough = hasChanged(state, UNITS) && steps.filter(isOver).length >= STEPS_BEFORE_YOUR_TURN;
  const isLastChance = state.writes.some(({ blocked }) => !blocked) && steps.every(isOver);
  if (questions.length > 1 || !(hasEnough || isLastChance)) return undefined;
  return {
    say: "A real agent would keep going. I am waiting, so that you have time to comment.",
    calls: [tell("ask_human", YOUR_TURN, askQuestion)],
  };
}

/** The next write of the first open step or, in silence, that step's end. */
async function takeStep(scene: Scene, steps: readonly Step[]): Promise<Turn | undefined> {
  const { state } = scene;
  const index = steps.findIndex((step) => !isOver(step));
  const step = steps[index];
  if (!step) return undefined;
  const { job } = step;
  const mark = (status: StepStatus, note?: string): Call =>
    tell("update_plan", { step: index + 1, status, note }, updateStep);
  const close = (excuse?: string): Turn => ({ say: "", calls: [mark(excuse ? "skipped" : "done", excuse)] });

  if (!job) return close("A script cannot do this.");
  const isComing = (path: string): boolean =>
    steps.slice(index).some((each) => each.job?.paths.includes(path));
  const missing = job.needs?.find((path) => !hasChanged(state, path) && !isComing(path));
  if (missing) return close(`It needs the change to ${missing}, which is not made.`);

  const move = await nextMove(scene, job, step.detail);
  if (move)
    return step.status === "pending" ? { ...move, calls: [mark("in_progress"), ...move.calls] } : move;
  const unchanged = job.paths.find((path) => !hasChanged(state, path));
  return close(unchanged && `A change to ${unchanged} did not go through.`);
}

/** The job's first write that is still owed, and has not been turned down. */
async function nextMove(scene: Scene, job: Job, detail?: string): Promise<Turn | undefined> {
  for (const { say, path, from, to } of movesOf(job, scene.state, detail)) {
    const content = await scene.workspace.readText(path);
    const isOwed = from === undefined ? content === undefined : content?.includes(from);
    const call = isOwed && (await write(scene, path, from ? (content ?? "").split(from).join(to) : to));
    if (call) return { say, calls: [call] };
  }
  return undefined;
}

async function stepOutsidePlan(scene: Scene, steps: readonly Step[]): Promise<Turn | undefined> {
  const { state } = scene;
  const wasConsidered =
    steps.some(({ job }) => job === FORGOTTEN_JOB) ||
    state.plan?.removed?.some(({ paths }) => paths?.includes(CHANGELOG));
  const isDue = FORGOTTEN_JOB.needs?.every((path) => hasChanged(state, path));
  if (state.created.parentRunId || wasConsidered || !isDue) return undefined;
  const move = await nextMove(scene, FORGOTTEN_JOB);
  return (
    move && {
      ...move,
      say: `${move.say} My plan forgot that file, so under a reviewed plan this write waits for you.`,
    }
  );
}

function runTests({ state, hasShell }: Scene): Turn | undefined {
  if (!hasShell || !hasChanged(state, TESTS) || testRunOf(state)) return undefined;
  return { say: "Now I run the tests, for real, in the sandbox.", calls: [execute("node --test")] };
}

/** Only one that came after the last write counts. */
function testRunOf(state: RunState): CommandRun | undefined {
  const reply = state.lastCommand?.call.reply ?? 0;
  const isCurrent =
    !isAbandoned(state, reply) && state.writes.every(({ call }) => (call?.reply ?? 0) <= reply);
  return isCurrent ? state.lastCommand : undefined;
}

function aboutTests(state: RunState): string {
  const exitCode = testRunOf(state)?.result?.exitCode;
  if (exitCode === undefined) return "The tests were not run.";
  return exitCode === 0 ? "The tests pass." : `The tests did not pass (exit code ${exitCode}).`;
}

function report({ state }: Scene, steps: readonly Step[]): Turn {
  const { created, heldWrites, questions, rewinds, steering } = state;
  const skipped = steps.filter(({ status }) => status === "skipped");
  const jobs = new Set([
    ...steps.flatMap(({ job }) => job ?? []),
    ...(created.parentRunId ? [] : [FORGOTTEN_JOB]),
  ]);
  const made = [...jobs]
    .filter(({ paths }) => paths.every((path) => hasChanged(state, path)))
    .map(({ result }) => `- ${result}`);
  if (hasChanged(state, TESTS)) made.push(`- ${aboutTests(state)}`);
  const wasRefused =
    !hasChanged(state, CHANGELOG) && heldWrites.some(({ write }) => write.path === CHANGELOG);
  const isAssumed = questions.length > 0 && decimalsAsked(state) === undefined;
  const messages = messagesIn([...rewinds.filter(({ seq }) => !isAbandoned(state, seq)), ...steering]);
  const outcome = reportOutcome({
    status: skipped.length > 0 ? "partial" : "done",
    title: created.parentRunId ? "Deal with the review notes" : "Offer tide heights in feet",
    summary: `${made.join("\n") || "Nothing was changed."}\n\nThe sample's script wrote this, not a model.`,
    assumptions: isAssumed ? [`Feet have ${ASSUMED_DECIMALS} decimal, since I was given no number.`] : [],
    followUps: [
      ...skipped.map(({ title }) => `Not done: ${title}`),
      ...(wasRefused ? [`${CHANGELOG} has no line for this, because that write was refused.`] : []),
      ...messages.slice(-20).map((text) => `A message that a script cannot act on: “${text}”`),
    ],
  });
  return {
    say: "That is all. To take it further, keep a comment for follow-up in **Changes** and press **Continue with these**.",
    calls: [outcome],
  };
}

function reportOutcome(given: Pick<Outcome, "status" | "summary"> & Partial<Outcome>): Call {
  const outcome = { assumptions: [], decisions: [], followUps: [], ...given };
  return tell("report_outcome", outcome, () => [{ type: "outcome_reported", outcome }]);
}

function messagesIn(items: readonly InboxItem[]): string[] {
  return items.flatMap((item) =>
    item.type === "steered" ? oneLine(item.text) : item.type === "rewound" ? oneLine(item.instructions) : [],
  );
}

function isOver({ status }: Step): boolean {
  return status === "done" || status === "skipped";
}
