import { randomUUID } from "node:crypto";
import { setMaxListeners } from "node:events";
import { mkdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { Run } from "../src/protocol/api/run.ts";
import { messageOf } from "../src/protocol/problem.ts";
import type { Comment } from "../src/protocol/run/comments.ts";
import type { RunEvent } from "../src/protocol/run/events.ts";
import { installedAgent } from "../test/support/installed-agents.ts";
import { type ModelServer, startModelServer } from "../test/support/model-server/server.ts";
import type { TurnCall } from "../test/support/model-server/turns.ts";
import { startCluster } from "../test/support/postgres.ts";
import { type Client, createClient } from "./client.ts";
import { type Arena, BRANCH_PREFIX, needsOutside, planBlows, strike } from "./faults.ts";
import { type Role, startFleet } from "./fleet.ts";
import { type Forge, startForge } from "./forge.ts";
import type { Claim, Fault, History, Review, RunHistory } from "./history.ts";
import { createMoments, type Moment } from "./moments.ts";
import { AGENT, nextOutsideCall } from "./outside-script.ts";
import type { Random } from "./random.ts";
import { reviewRun } from "./reviewer.ts";
import { nextCalls, taskOf } from "./script.ts";
import { waitFor } from "./wait.ts";

export type Database = "sqlite" | "postgres";

/** A run that has not ended this long after the last fault is stuck. */
const SETTLING_MS = 120_000;
const LONGEST_THOUGHT_MS = 250;
const SETS_OFF: Record<string, Moment[]> = {
  run_command: ["shell"],
  bash: ["shell", "outside_shell", "checkpoint"],
  edit: ["checkpoint"],
  ridealong_propose_plan: ["storing_home"],
  ridealong_ask_human: ["storing_home"],
};

interface Trial {
  database: Database;
  roles: Role[];
  kills: number;
  slots: number;
  outsideRuns: number;
  program: string;
  dir: string;
  random: Random;
  signal: AbortSignal;
  onProgress(struck: number, planned: number): void;
}

/** Keeps reviewers and agents busy while the faults strike, lets the runs end, and tells what happened. */
export async function runTrial(trial: Trial): Promise<History> {
  const { dir, random } = trial;
  const ending = new AbortController();
  const signal = AbortSignal.any([trial.signal, ending.signal]);
  setMaxListeners(0, signal);
  const cleanUps: (() => unknown)[] = [];
  try {
    mkdirSync(dir);
    const moments = createMoments(signal);
    const forge = await startForge(dir, moments);
    cleanUps.push(forge.close);
    const model = await startModelServer();
    cleanUps.push(model.close);
    const cluster = trial.database === "postgres" ? await startCluster() : undefined;
    if (cluster) cleanUps.push(() => cluster.stop());

    const token = randomUUID();
    const env = {
      RIDEALONG_ADMIN_TOKEN: token,
      RIDEALONG_SECRET_KEY: randomUUID(),
      RIDEALONG_BRANCH_PREFIX: BRANCH_PREFIX,
      ...(cluster && { RIDEALONG_DATABASE_URL: await cluster.createDatabase() }),
    };
    const reviews: Review[] = [];
    const onClaim = ({ runId }: Claim): void => {
      const review = reviews.find((each) => each.runId === runId);
      if (review?.isOutside && review.hasWaited) void moments.reach("resuming", { runId });
    };
    const fleet = startFleet({ ...trial, env, onClaim, onCrash: (crash) => ending.abort(new Error(crash)) });
    cleanUps.push(fleet.stop);
    const client = createClient({ fleet, token, moments, random: random.fork("client"), signal });
    const restartDatabase: Arena["restartDatabase"] = async (mode) => cluster?.restart({ mode });
    const arena = { fleet, moments, random: random.fork("faults"), signal, restartDatabase };

    const work = await workThroughFaults(trial, arena, reviews, { client, model, forge });
    return {
      ...work,
      reviews,
      strays: await fleet.strays(),
      ...forge.read(),
      runs: await readRuns(client, model),
      processes: trial.roles.length,
      slots: trial.slots,
      outsideRuns: trial.outsideRuns,
      claims: fleet.claims,
      rejections: model.rejections,
      retries: client.retries,
    };
  } catch (error) {
    throw signal.aborted ? signal.reason : error;
  } finally {
    ending.abort();
    for (const cleanUp of cleanUps.reverse()) await Promise.resolve(cleanUp()).catch(console.error);
  }
}

async function workThroughFaults(
  { database, kills, slots, outsideRuns, random, onProgress }: Trial,
  arena: Arena,
  reviews: Review[],
  { client, model, forge }: { client: Client; model: ModelServer; forge: Forge },
): Promise<Pick<History, "faults" | "mishaps">> {
  const { moments, signal } = arena;
  const faults: Fault[] = [];
  const mishaps: string[] = [];
  const note = (error: unknown): void => void mishaps.push(messageOf(error));

  model.respond(({ messages, step }) => {
    const task = taskOf(messages);
    const { runId = "", isOutside = false } = reviews.find((each) => each.task === task) ?? {};
    const calls = isOutside ? [nextOutsideCall(messages) ?? []].flat() : nextCalls(messages);
    return {
      reasoning: `Step ${step}.`,
      text: calls.length === 0 ? "That is all for now." : "",
      calls,
      async pause() {
        await sleep(random.fork(`${task}, step ${step}`).below(LONGEST_THOUGHT_MS));
        for (const moment of momentsOf(calls[0], isOutside)) await moments.reach(moment, { runId });
      },
    };
  });

  const hasOutside = outsideRuns > 0;
  const { projectId, profiles } = await setUp(client, { model, forge, slots, hasOutside });
  const blows = planBlows({ kills, hasServer: database === "postgres", hasOutside }, arena.random);
  let isOver = false;
  // There are more reviewers than slots, so that runs compete for them.
  let reviewers = slots + 2;
  async function keepReviewing(prefersOutside: boolean): Promise<void> {
    while (!isOver) {
      // Such a run is long, so none is begun that no kill will be aimed at.
      const isOutside = prefersOutside && blows.slice(faults.length).some(needsOutside);
      const review: Review = {
        task: `Task ${reviews.length + 1}`,
        isOutside,
        remarks: [],
        writeIds: new Set(),
      };
      reviews.push(review);
      const settings = { projectId, profileId: isOutside ? profiles.outside : profiles.builtin };
      await reviewRun({ client, moments, signal, random: random.fork(review.task) }, settings, review);
    }
  }
  for (let nth = 0; nth < slots + 2; nth++) {
    // The long runs get the first slots.
    if (nth === outsideRuns) await waitFor(() => reviews.every(({ runId }) => runId), SETTLING_MS, signal);
    keepReviewing(nth < outsideRuns)
      .catch(note)
      .finally(() => reviewers--);
  }

  try {
    for (const blow of blows) {
      const onStruck = (): void => {
        isOver = blow === blows.at(-1);
      };
      onProgress(faults.push(await strike(arena, blow, onStruck)), blows.length);
    }
  } catch (error) {
    // The runs will tell why the faults could not go on.
    signal.throwIfAborted();
    note(error);
    isOver = true;
  }
  await waitFor(() => reviewers === 0, SETTLING_MS, signal);
  return { faults, mishaps: [...mishaps] };
}

/** What a reply of the model's is, and what it will set off. */
function momentsOf({ name = "" }: Partial<TurnCall> = {}, isOutside: boolean): Moment[] {
  return ["model_reply", ...(isOutside ? (["outside_request"] as const) : []), ...(SETS_OFF[name] ?? [])];
}

async function setUp(
  client: Client,
  {
    model,
    forge,
    slots,
    hasOutside,
  }: { model: ModelServer; forge: Forge; slots: number; hasOutside: boolean },
): Promise<{ projectId: string; profiles: { builtin: string; outside: string } }> {
  const create = async (path: string, fields: object): Promise<string> =>
    (await client.command<{ id: string }>(path, { name: "Chaos", ...fields })).id;
  const providerId = await create("/providers", { kind: "anthropic", baseUrl: model.baseUrl, apiKey: "key" });
  const profile = { providerId, model: "stand-in-large", reviewPlan: true };
  const builtin = await create("/profiles", profile);
  const agentId =
    hasOutside && (await create("/agents", { kind: AGENT, command: await installedAgent(AGENT) }));
  const outside = agentId ? await create("/profiles", { ...profile, name: AGENT, agentId }) : builtin;
  return {
    profiles: { builtin, outside },
    projectId: await create("/projects", { maxConcurrentRuns: slots, repository: forge.repository }),
  };
}

async function readRuns(client: Client, model: ModelServer): Promise<RunHistory[]> {
  const conversations = model.requests.map(({ messages }) => messages);
  const runs: RunHistory[] = [];
  for (const run of await client.list<Run>("/runs")) {
    runs.push({
      run,
      events: await client.list<RunEvent>(`/runs/${run.id}/events`),
      comments: await client.list<Comment>(`/runs/${run.id}/comments`),
      requests: conversations.filter((messages) => taskOf(messages) === run.task),
    });
  }
  return runs;
}
