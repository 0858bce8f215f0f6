import { isDeepStrictEqual } from "node:util";
import type { RunEvent } from "../src/protocol/run/events.ts";
import type { Fault, History, Remark, Review, RunHistory } from "./history.ts";
import { cutOffIn, hitsOf, outsideHitsOf, peakSlots, TAKEOVER_MS, takeoversOf } from "./impact.ts";
import { isApproved } from "./outside-script.ts";
import {
  asksForCommand,
  callsTo,
  LEDGER,
  ledgerOf,
  linesWritten,
  ownLines,
  PARTS,
  remarksIn,
} from "./script.ts";

/** A kill can hit a worker as it takes a job, and the wait then begins again. That must stay rare. */
const LATE_SHARE = 0.05;
/** A shorter trial may miss every command by chance. */
const FAULTS_TO_HIT_A_COMMAND = 50;
const REMINDER = "# You are part of the way through";

type Violations = Generator<string, void>;

/** Every promise that was broken, in words. None means that the trial passed. */
export function judge(history: History): string[] {
  const perTask = history.reviews.flatMap((review) =>
    [...judgeTask(history, review)].map((violation) => `${review.task} (${review.runId}): ${violation}`),
  );
  return [...history.mishaps, ...perTask, ...judgeWhole(history), ...judgeFaults(history)];
}

function* judgeTask(history: History, review: Review): Violations {
  const runs = history.runs.filter(({ run }) => run.task === review.task);
  const own = runs.find(({ run }) => run.id === review.runId);
  if (!own) return yield "its run is lost";
  if (runs.length > 1) yield `it was started ${runs.length} times`;

  const { run, events } = own;
  if (events.some(({ seq }, index) => seq !== index + 1)) yield "its log has a gap or a repeat";
  if (run.status !== "succeeded") {
    const last = events.at(-1);
    return yield run.endedAt
      ? `it ended as ${run.status}: ${run.error}`
      : `it is stuck, ${run.status} since ${last?.type} at ${last?.at}`;
  }
  const lines = [
    ...ownLines(review.task),
    ...review.remarks.filter(({ fate }) => fate === "accepted").map(({ text }) => text),
  ];
  yield* judgeLog(own, review);
  yield* (review.isOutside ? judgeOutside : judgeBuiltIn)(own, lines);
  const written = review.isOutside ? inLedgerOrder(history, own, lines) : linesWritten(longest(own.requests));
  yield* judgePublication(history, own, written);
}

function* judgeLog({ events, comments }: RunHistory, { remarks, writeIds }: Review): Violations {
  const acknowledged = remarks.filter(({ fate }) => fate !== "refused");
  const textsOf = (some: Remark[]): string[] => some.map(({ text }) => text);
  yield* compare("the log", events.flatMap(remarkIn), textsOf(acknowledged));
  yield* compare(
    "the list of comments",
    comments.map(({ body }) => body),
    textsOf(acknowledged.filter(({ kind }) => kind === "comment")),
  );

  for (const type of [
    "started",
    "plan_proposed",
    "plan_approved",
    "question_asked",
    "finishing",
    "pushed",
    "published",
    "ended",
  ]) {
    const count = events.filter((event) => event.type === type).length;
    if (count !== 1) yield `the log has ${type} ${count} times`;
  }
  const writes = events.flatMap((event) => (event.type === "wrote" ? [event.id] : []));
  for (const id of writeIds) if (!writes.includes(id)) yield `write ${id} was shown, and then lost`;
}

function* judgeBuiltIn(own: RunHistory, lines: string[]): Violations {
  const writes = own.events.filter(({ type }) => type === "wrote").length;
  const expected = lines.length + PARTS.length;
  if (writes !== expected) yield `the log has ${writes} writes instead of ${expected}`;
  yield* judgeCommands(own);
  yield* judgeConversation(own, lines);
}

/** It may do again what it had not been seen to do, and be reminded of what it has forgotten. Nothing else comes twice. */
function* judgeOutside({ events, requests }: RunHistory, lines: string[]): Violations {
  const writes = events.filter((event) => event.type === "wrote");
  const edits = writes.filter(({ path }) => path === LEDGER);
  const changed = edits.reduce((sum, { additions, deletions }) => sum + additions + deletions, 0);
  if (changed !== lines.length) yield `its logged writes change ${changed} lines instead of ${lines.length}`;
  const parts = writes.filter(({ path }) => path !== LEDGER);
  const made = parts.map(({ path, at }) => `${path} at ${at}`);
  const whole = PARTS.map((path) => `${path} at ${parts[0]?.at}`);
  if (!isDeepStrictEqual(made, whole))
    yield `its command's changes are logged as [${made}] instead of [${whole}]`;

  const faults = requests.flatMap((messages) => {
    const news = messages
      .filter(({ role, text }) => role === "user" && !text.includes(REMINDER))
      .flatMap(({ text }) => remarksIn(text));
    return [
      ...compare("the model's conversation", news, [...new Set(news)]),
      ...messages.flatMap((each) =>
        each.role === "result" && each.isError ? `a call failed: ${each.text}` : [],
      ),
    ];
  });
  yield* new Set(faults);

  const resumed = requests.filter(isApproved);
  if (resumed.some((messages) => callsTo("ridealong_propose_plan", messages).length === 0))
    yield "it lost the conversation that was stored for its wait";
}

/** One command finishes, with all of its writes in the same append. The agent hears of each that was cut off. */
function* judgeCommands({ events, requests }: RunHistory): Violations {
  const finished = events.filter(({ type }) => type === "command_finished");
  if (finished.length !== 1) yield `${finished.length} commands finished`;
  const made = events.flatMap((event) =>
    event.type === "wrote" && event.cause === "command" ? [`${event.path} at ${event.at}`] : [],
  );
  const whole = PARTS.map((path) => `${path} at ${finished[0]?.at}`);
  if (!isDeepStrictEqual(made, whole))
    yield `its command's changes are logged as [${made}] instead of [${whole}]`;

  const told = longest(requests).filter(
    (message, index, all) => message.role === "result" && message.isError && asksForCommand(all[index - 1]),
  );
  if (told.length !== cutOffIn(events))
    yield `${cutOffIn(events)} commands were cut off, and the model was told of ${told.length}`;
}

function* judgeConversation({ requests }: RunHistory, lines: string[]): Violations {
  const whole = longest(requests);
  if (!requests.every((messages) => isDeepStrictEqual(messages, whole.slice(0, messages.length)))) {
    yield "the model was told something that a later request took back";
  }
  for (const [index, message] of whole.entries()) {
    if (message.role === "result" && message.isError && !asksForCommand(whole[index - 1]))
      yield `a call failed: ${message.text}`;
  }
  yield* compare("the model's conversation", linesWritten(whole), lines);
}

function* judgePublication(
  { pullRequests, branches }: History,
  { run }: RunHistory,
  lines: string[],
): Violations {
  const numbers = pullRequests.filter(({ branch }) => branch === run.branch).map(({ number }) => number);
  if (!isDeepStrictEqual(numbers, [run.pullRequest?.number])) {
    const why = run.publication?.reason ?? "";
    yield `it names pull request ${run.pullRequest?.number}, and the forge has [${numbers}] for it. ${why}`;
  }
  const branch = branches.find(({ name }) => name === run.branch);
  if (!branch) return yield "its branch is not on the remote";
  if (branch.commits !== 1) yield `its branch has ${branch.commits} commits`;
  const parts = Object.fromEntries(PARTS.map((path) => [path, `${run.task}\n`]));
  const files = { [LEDGER]: ledgerOf(lines), ...parts };
  if (!isDeepStrictEqual(branch.files, files)) {
    yield `its branch holds ${JSON.stringify(branch.files)} instead of ${JSON.stringify(files)}`;
  }
}

function* judgeWhole(history: History): Violations {
  const owned = new Set(history.runs.map(({ run }) => run.branch));
  for (const { name } of history.branches) if (!owned.has(name)) yield `Branch ${name} belongs to no run`;
  for (const { number, branch } of history.pullRequests) {
    if (!owned.has(branch)) yield `Pull request ${number} belongs to no run`;
  }
  const peak = peakSlots(history);
  if (peak > history.slots) yield `${peak} runs held the ${history.slots} slots at once`;
  for (const stray of history.strays) yield `The sandboxed process ${stray}`;
  for (const reason of history.rejections) yield `The provider rejected a request: ${reason}`;
}

function* judgeFaults(history: History): Violations {
  for (const [phase, count] of Object.entries(hitsOf(history))) {
    if (count === 0) yield `No kill hit a run that was ${phase}, so this trial proves too little`;
  }
  if (history.outsideRuns > 0 && outsideHitsOf(history).length === 0)
    yield "No kill hit an outside agent, so this trial proves too little";
  const { faults, runs } = history;
  if (faults.length >= FAULTS_TO_HIT_A_COMMAND && cutOffIn(runs.flatMap(({ events }) => events)) === 0)
    yield "No kill cut off a shell command, so this trial proves too little";
  // With one process, the wait is for that process to start, and nothing is promised about it.
  if (history.processes === 1) return;
  const takeovers = takeoversOf(history);
  const late = takeovers.filter(({ ms }) => ms > TAKEOVER_MS);
  const areRare = late.length <= Math.ceil(takeovers.length * LATE_SHARE);
  for (const { task, fault, ms, wasDisturbed } of late) {
    if (wasDisturbed && areRare) continue;
    yield `${task} was taken over ${ms} ms after the ${fault.kind} at ${new Date(fault.at).toISOString()}`;
  }
  const isFreeze = ({ kind }: Fault): boolean => kind === "freeze";
  if (history.faults.some(isFreeze) && !takeovers.some(({ fault }) => isFreeze(fault))) {
    yield "No run was taken from a frozen worker, so this trial proves too little";
  }
}

/** `expected` has no repeats. */
function* compare(place: string, found: string[], expected: string[]): Violations {
  for (const text of new Set([...expected, ...found])) {
    const count = found.filter((each) => each === text).length;
    if (!expected.includes(text)) yield `"${text}" was never accepted, but is in ${place}`;
    else if (count === 0) yield `"${text}" is lost from ${place}`;
    else if (count > 1) yield `"${text}" is in ${place} ${count} times`;
  }
}

/** An outside agent's conversation has gaps, so only the ledger knows the order of its lines. */
function inLedgerOrder({ branches }: History, { run }: RunHistory, lines: string[]): string[] {
  const ledger = branches.find(({ name }) => name === run.branch)?.files[LEDGER] ?? "";
  return lines.toSorted((a, b) => ledger.indexOf(a) - ledger.indexOf(b));
}

function remarkIn(event: RunEvent): string[] {
  if (event.type === "commented") return [event.body];
  return event.type === "steered" || event.type === "question_answered" ? [event.text] : [];
}

function longest<Item>(lists: Item[][]): Item[] {
  return lists.reduce((best, list) => (list.length > best.length ? list : best), []);
}
