import { randomUUID } from "node:crypto";
import type { RepositoryCache } from "../git/cache.ts";
import type { Model } from "../models/model.ts";
import { probeModel } from "../models/probe.ts";
import { coded } from "../protocol/message.ts";
import { Problem } from "../protocol/problem.ts";
import type { TestReport } from "../protocol/settings.ts";
import { fetchBase } from "./base-branch.ts";
import { say } from "./messages.ts";
import { agentBranch, forgeOf, type Repository, remoteOf } from "./repository.ts";

const NO_FORGE = say("project.forge_unknown");

type Check = TestReport["checks"][number];

/** Asks the model for one real tool call. */
export async function testModel(connect: () => Model, signal: AbortSignal): Promise<TestReport> {
  return report([await check("tool_call", () => probeModel(connect(), signal))]);
}

export async function testAgent(playTurn: () => Promise<unknown>): Promise<TestReport> {
  return report([await check("turn", playTurn)]);
}

/** Tries each right that a run will need, and changes nothing. */
export async function testRepository(
  repository: Repository,
  { cache, branchPrefix, signal }: { cache: RepositoryCache; branchPrefix: string; signal: AbortSignal },
): Promise<TestReport> {
  const pin = randomUUID();
  const forge = forgeOf(repository);
  let commit: string | undefined;
  try {
    const read = await check("read", async () => {
      ({ commit } = await fetchBase(cache, repository, { pin, signal }));
    });
    const tip = commit;
    const branch = agentBranch(branchPrefix, pin);
    return report([
      read,
      await check(
        "push",
        tip ? () => cache.checkPush(remoteOf(repository), tip, branch, { signal }) : undefined,
      ),
      repository.forgeUnknown
        ? { name: "pull_request", result: "skipped", detail: NO_FORGE.text, ...coded(NO_FORGE) }
        : await check("pull_request", forge && (() => forge.checkAccess(signal))),
    ]);
  } finally {
    await cache.unpin(pin);
  }
}

async function check(name: Check["name"], attempt: (() => Promise<unknown>) | undefined): Promise<Check> {
  if (!attempt) return { name, result: "skipped" };
  try {
    await attempt();
    return { name, result: "passed" };
  } catch (error) {
    if (error instanceof Problem)
      return { name, result: "failed", detail: error.said.text, ...coded(error.said) };
    throw error;
  }
}

function report(checks: Check[]): TestReport {
  return { ok: checks.every(({ result }) => result !== "failed"), checks };
}
