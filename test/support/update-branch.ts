import type { Run } from "../../src/protocol/api/run.ts";
import { startWithFeedback } from "./feedback.ts";
import { git } from "./git.ts";
import { call, type Turn } from "./model-server/turns.ts";
import { edit, finish, write } from "./steps.ts";

const NAMES = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];

/** A file of nine lines, with some of them replaced. */
export const list = (changed: Record<string, string> = {}) =>
  NAMES.map((name) => `${changed[name] ?? name}\n`).join("");

/** An open pull request. Unless other `work` is given, it changes the line "two" of list.txt to "agent". */
export async function startWithBranch({
  work = [edit("list.txt", "two", "agent")],
  files,
  ...options
}: Parameters<typeof startWithFeedback>[0] & { work?: Turn[] } = {}) {
  const ready = await startWithFeedback({ ...options, files: { "list.txt": list(), ...files } });
  const { api, model, repository } = ready;
  model.script(...work, finish());
  const first = await ready.run();
  const branch = first.branch ?? "";
  const inRepository = (...args: string[]) => git(repository.path, ...args);
  const goOn = ({ id }: Run, input: object = { updateBranch: true }): Promise<Run> =>
    api.post(`/runs/${id}/continue`, input);
  return {
    ...ready,
    first,
    branch,
    inRepository,
    goOn,
    update: async (run = first, input?: object) => api.ended((await goOn(run, input)).id),
    tip: (name = branch) => inRepository("rev-parse", name),
    parents: (name = branch) => inRepository("log", "-1", "--format=%P", name).split(" "),
    /** Of every commit that the repository holds. */
    markers: () => inRepository("log", "--all", "-m", "--format=%s", "-S<<<<<<< agent-"),
    /** Gives the base's line "two" another wording than the branch's. */
    clash: () => repository.commit("main", { "list.txt": list({ two: "person" }) }),
  };
}

/** The agent reads list.txt, and writes it whole. */
export const resolve = (changed: Record<string, string> = { two: "both" }): Turn[] => [
  call("read_file", { path: "list.txt" }),
  write("list.txt", list(changed)),
];
