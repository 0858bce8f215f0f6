import { expect, it } from "vitest";
import type { History } from "./history.ts";
import { hitsOf, outsideHitsOf, takeoversOf } from "./impact.ts";
import { LEDGER, ledgerOf, ownLines, PARTS } from "./script.ts";
import { judge } from "./verdict.ts";

const LINES = [...ownLines("Task 1"), "comment-1-0", "answer-1-1"];
const EDIT = { path: LEDGER, additions: 1, deletions: 0 };

/** One run, killed while it works, while it waits, and after its push. */
function soundHistory() {
  const log: [second: number, type: string, fields?: object][] = [
    [0, "started"],
    [20, "plan_proposed"],
    [22, "plan_approved"],
    [23, "commented", { body: "comment-1-0" }],
    [24, "question_asked"],
    [25, "question_answered", { text: "answer-1-1" }],
    ...LINES.map((_, index): [number, string, object] => [27, "wrote", { id: `w${index}`, ...EDIT }]),
    [28, "command_started"],
    [29, "command_finished"],
    ...PARTS.map((path): [number, string, object] => [29, "wrote", { id: path, path, cause: "command" }]),
    [30, "finishing"],
    [31, "pushed"],
    [60, "published"],
    [60, "ended"],
  ];
  const events = log.map(([second, type, fields], index) => ({
    seq: index + 1,
    at: new Date(second * 1000).toISOString(),
    type,
    ...fields,
  }));
  const calls = LINES.map((line) => ({ name: "edit_file", args: { new_text: ledgerOf([line]) } }));
  const task = { role: "user", text: "Task 1" };
  const run = { id: "run", task: "Task 1", status: "succeeded", branch: "work", pullRequest: { number: 1 } };
  const own = {
    run,
    events,
    comments: [{ body: "comment-1-0" }],
    requests: [[task], [task, { role: "assistant", text: "", calls }]],
  };
  const remarks = [
    { kind: "comment", text: "comment-1-0", fate: "accepted" },
    { kind: "answer", text: "answer-1-1", fate: "accepted" },
    { kind: "steering", text: "steering-1-2", fate: "refused" },
  ];
  const review = { task: "Task 1", runId: "run", remarks, writeIds: new Set(["w0"]) };
  const parts = Object.fromEntries(PARTS.map((path) => [path, "Task 1\n"]));
  const branch = { name: "work", commits: 1, files: { [LEDGER]: ledgerOf(LINES), ...parts } };
  const claim = (second: number, process: string) => ({ at: second * 1000, process, runId: "run" });
  const kill = (second: number, process: string) => ({ kind: "kill", at: second * 1000, process });
  return {
    own,
    review,
    branch,
    processes: 2,
    slots: 1,
    outsideRuns: 0,
    strays: [] as string[],
    faults: [kill(2, "a"), kill(21, "b"), kill(32, "c")] as object[],
    claims: [claim(1, "a"), claim(10, "b"), claim(26, "c"), claim(41, "d")],
    reviews: [review],
    runs: [own],
    pushes: [{ at: 31_000, branch: "work" }],
    branches: [branch],
    pullRequests: [{ number: 1, branch: "work" }],
    rejections: [] as string[],
    mishaps: [] as string[],
    retries: 0,
  };
}

type Doctor = (history: ReturnType<typeof soundHistory>) => unknown;

function doctored(doctor: Doctor = () => {}) {
  const history = soundHistory();
  doctor(history);
  return history as unknown as History;
}

const append =
  (event: object): Doctor =>
  ({ own: { events } }) =>
    events.push({ seq: events.length + 1, at: new Date(61_000).toISOString(), type: "", ...event });

const lastClaimAt =
  (at: number): Doctor =>
  ({ claims }) =>
    claims.splice(3, 1, { at, process: "d", runId: "run" });

it("passes a sound history, and reads from its logs what each kill hit", () => {
  expect(judge(doctored())).toEqual([]);
  expect(hitsOf(doctored())).toEqual({ running: 1, waiting: 1, publishing: 1, pushed: 1 });
  expect(takeoversOf(doctored()).map(({ ms }) => ms)).toEqual([8_000, 9_000]);
});

it.each<[string, Doctor]>([
  ["its run is lost", ({ runs }) => runs.pop()],
  ["started 2 times", ({ runs, own }) => runs.push({ ...own, events: [] })],
  ["its log has a gap", ({ own }) => own.events.splice(1, 1)],
  ["it is stuck", ({ own }) => Object.assign(own.run, { status: "running" })],
  ["it ended as failed", ({ own }) => Object.assign(own.run, { status: "failed", endedAt: "then" })],
  ['"answer-1-1" is lost from the log', ({ own }) => own.events.splice(5, 1)],
  ['"comment-1-0" is lost from the list', ({ own }) => own.comments.pop()],
  ['"comment-1-0" is in the log 2 times', append({ type: "commented", body: "comment-1-0" })],
  ['"steering-1-2" was never accepted', append({ type: "steered", text: "steering-1-2" })],
  ["10 writes instead of 9", append({ type: "wrote", id: "w6" })],
  ["2 commands finished", append({ type: "command_finished" })],
  ["its command's changes are logged as", ({ own }) => own.events.splice(15, 1)],
  ["1 commands were cut off, and the model was told of 0", append({ type: "command_started" })],
  ["has published 2 times", append({ type: "published" })],
  ["write w9 was shown, and then lost", ({ review }) => review.writeIds.add("w9")],
  ["is lost from the model's conversation", ({ own }) => own.requests.pop()],
  ["a later request took back", ({ own }) => own.requests.push([{ role: "user", text: "Other" }])],
  [
    "its branch holds",
    ({ branch }) => Object.assign(branch.files, { [LEDGER]: ledgerOf([...LINES, "answer-1-1"]) }),
  ],
  ["its branch has 2 commits", ({ branch }) => branch.commits++],
  ["its branch is not on the remote", ({ branches }) => branches.pop()],
  ["Branch work-2 belongs to no run", ({ branches, branch }) => branches.push({ ...branch, name: "work-2" })],
  ["the forge has []", ({ pullRequests }) => pullRequests.pop()],
  ["the forge has [1,2]", ({ pullRequests }) => pullRequests.push({ number: 2, branch: "work" })],
  [
    "Pull request 2 belongs to no run",
    ({ pullRequests }) => pullRequests.push({ number: 2, branch: "work-2" }),
  ],
  ["2 runs held the 1 slots", ({ runs, own }) => runs.push(own)],
  ["The provider rejected", ({ rejections }) => rejections.push("Invalid signature")],
  ["The sandboxed process sh (7) outlived a", ({ strays }) => strays.push("sh (7) outlived a")],
  ["No kill hit an outside agent", (history) => history.outsideRuns++],
  ["exited by itself", ({ mishaps }) => mishaps.push("a exited by itself")],
  ["No kill hit a run that was waiting", ({ faults }) => faults.splice(1, 1)],
  ["No kill hit a run that was pushed", ({ pushes }) => pushes.pop()],
  ["taken over 15001 ms after the kill", lastClaimAt(47_001)],
  [
    "No run was taken from a frozen worker",
    ({ faults }) => faults.push({ kind: "freeze", at: 11_000, until: 19_000, process: "b" }),
  ],
  [
    "taken over Infinity ms after the freeze",
    ({ faults }) => faults.push({ kind: "freeze", at: 42_000, until: 58_000, process: "d" }),
  ],
])("says: %s", (violation, doctor) => {
  expect(judge(doctored(doctor)).join("\n")).toContain(violation);
});

const user = (text: string) => ({ role: "user", text });
const APPROVED = user("Your plan was approved:\ncomment-1-0");

/** The same run, by an outside agent that forgot a step in a crash, was reminded, and ran its command again. */
const byOutsideAgent: Doctor = (history) => {
  const plan = { role: "assistant", text: "", calls: [{ name: "ridealong_propose_plan" }] };
  const stored = [user("Task 1"), plan, APPROVED];
  history.outsideRuns = 1;
  history.own.requests = [
    [...stored, user("answer-1-1")],
    [...stored, user("# You are part of the way through\ncomment-1-0")],
  ];
  Object.assign(history.review, { isOutside: true });
  Object.assign(history.own.run, { agent: { kind: "opencode" } });
  append({ type: "command_started" })(history);
};

it("passes an outside agent that forgets, and counts the kills that hit it at work", () => {
  expect(judge(doctored(byOutsideAgent))).toEqual([]);
  expect(outsideHitsOf(doctored(byOutsideAgent)).map(({ process }) => process)).toEqual(["a"]);
});

it.each<[string, Doctor]>([
  ["its logged writes change 7 lines instead of 6", append({ type: "wrote", ...EDIT })],
  ["its command's changes are logged as", ({ own }) => own.events.splice(15, 1)],
  ["its branch holds", ({ branch }) => Object.assign(branch.files, { [LEDGER]: ledgerOf(LINES.slice(1)) })],
  ["its branch holds", ({ branch }) => Object.assign(branch.files, { [PARTS[0] ?? ""]: "Task 1\nTask 1\n" })],
  ["the log has question_asked 2 times", append({ type: "question_asked" })],
  ["is in the model's conversation 2 times", ({ own }) => own.requests[0]?.push(user("answer-1-1"))],
  [
    "a call failed",
    ({ own }) => own.requests[0]?.push(Object.assign(user("No."), { role: "result", isError: true })),
  ],
  ["it lost the conversation that was stored", ({ own }) => own.requests.push([APPROVED])],
  ["No kill hit an outside agent", ({ faults }) => faults.shift()],
])("says of an outside agent: %s", (violation, doctor) => {
  const history = doctored((each) => [byOutsideAgent(each), doctor(each)]);
  expect(judge(history).join("\n")).toContain(violation);
});

it("excuses a late takeover only if another fault fell into it, and only as a rarity", () => {
  const disturb: Doctor = (history) => {
    lastClaimAt(50_000)(history);
    history.faults.push({ kind: "restart", at: 3_000 }, { kind: "restart", at: 40_000 });
  };
  expect(judge(doctored(disturb))).toEqual([]);

  const twice = doctored((history) => {
    disturb(history);
    history.claims.splice(1, 1, { at: 19_000, process: "b", runId: "run" });
  });
  expect(judge(twice)).toHaveLength(2);
});
