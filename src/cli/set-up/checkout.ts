import { realpathSync } from "node:fs";
import { basename, dirname } from "node:path";
import { Problem } from "../../protocol/problem.ts";
import { sayToOperator } from "../messages.ts";
import { outputOf, runProgram } from "./program.ts";

/** The repository that the command was run in. */
export interface LocalRepository {
  /** The same from every subfolder and worktree. */
  path: string;
  originUrl?: string;
}

export interface Checkout extends LocalRepository {
  branch: string;
  hasUncommittedWork: boolean;
  /** Origin's copy of the branch against this one, as of the last fetch or push. */
  origin: "same" | "ahead" | "behind";
}

export async function findRepository(): Promise<LocalRepository | undefined> {
  const [gitDir, originUrl] = await Promise.all([
    runProgram("git", ["rev-parse", "--git-common-dir"]),
    outputOf("git", "remote", "get-url", "origin"),
  ]);
  if (gitDir.ok) {
    const path = realpathSync(gitDir.output);
    return { path: basename(path) === ".git" ? dirname(path) : path, originUrl };
  }
  if (gitDir.complaint.includes("not a git repository")) return undefined;
  throw new Problem(
    "invalid",
    gitDir.isMissing
      ? sayToOperator("cli.git_missing")
      : sayToOperator("cli.git_failed", { complaint: gitDir.complaint }),
  );
}

export async function readRepository(): Promise<LocalRepository> {
  const repository = await findRepository();
  if (!repository) throw new Problem("invalid", sayToOperator("cli.no_repository"));
  return repository;
}

export async function readCheckout(): Promise<Checkout> {
  const repository = await readRepository();
  const [ref, commit, status] = await Promise.all([
    outputOf("git", "symbolic-ref", "--quiet", "HEAD"),
    outputOf("git", "rev-parse", "--quiet", "--verify", "HEAD"),
    outputOf("git", "--no-optional-locks", "status", "--porcelain"),
  ]);
  if (!ref) {
    throw new Problem("invalid", sayToOperator("cli.head_detached"));
  }
  const branch = ref.replace(/^refs\/heads\//, "");
  if (!commit) {
    throw new Problem("invalid", sayToOperator("cli.no_commit", { branch }));
  }
  return { ...repository, branch, hasUncommittedWork: Boolean(status), origin: await compareOrigin(branch) };
}

/** Undefined where a run could not start from this folder. */
export async function findCheckout(): Promise<Checkout | undefined> {
  try {
    return await readCheckout();
  } catch (error) {
    if (error instanceof Problem) return undefined;
    throw error;
  }
}

/** A branch that is not here can only be origin's. */
export async function compareOrigin(branch: string): Promise<Checkout["origin"]> {
  if (!(await outputOf("git", "rev-parse", "--quiet", "--verify", `refs/heads/${branch}`))) return "same";
  const counts = await outputOf(
    "git",
    "rev-list",
    "--left-right",
    "--count",
    `refs/heads/${branch}...refs/remotes/origin/${branch}`,
    "--",
  );
  const [onlyHere, onlyThere] = counts?.split("\t") ?? [];
  if (onlyHere !== "0") return "behind";
  return onlyThere === "0" ? "same" : "ahead";
}
