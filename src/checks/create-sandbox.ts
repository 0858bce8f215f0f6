import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import pLimit from "p-limit";
import type { Bubblewrap } from "../checkout/bubblewrap.ts";
import { createCheckouts, type KEEPING } from "../checkout/checkouts.ts";
import { createCopies } from "../checkout/copies.ts";
import { readAccess } from "../checkout/network.ts";
import { asOutput } from "../checkout/notes.ts";
import { type Probe, probe } from "../checkout/probe.ts";
import { NotStarted } from "../checkout/resident.ts";
import { untilAborted } from "../net/deadline.ts";
import { coded, type Message } from "../protocol/message.ts";
import { messageOf, Problem } from "../protocol/problem.ts";
import type { ShowText } from "../protocol/run/output.ts";
import { isOutage } from "../store/failures.ts";
import type { Reader } from "../store/store.ts";
import { type Means, runCheck, runCommand, runResident } from "./execute.ts";
import { say } from "./messages.ts";
import type { CheckJob, CheckOutcome, Job, Sandbox } from "./sandbox.ts";
import { readChecks } from "./settings.ts";
import { createSetups } from "./setups.ts";

/** How many may run at once. Builds and test runners use several processors each. */
export const TURNS = Math.max(2, Math.floor(availableParallelism() / 4));

interface SandboxOptions {
  /** Hidden from every check. */
  dataDir: string;
  /** The part of it that is this process's alone. */
  ownDir?: string;
  env: NodeJS.ProcessEnv;
  keeping?: typeof KEEPING;
}

export function createSandbox({ dataDir, ownDir = dataDir, env, keeping }: SandboxOptions): Sandbox {
  const copies = createCopies(resolve(ownDir, "checks", "copies"));
  const checkouts = createCheckouts(copies, keeping);
  const setups = createSetups(resolve(ownDir, "checks", "setups"), copies, checkouts);
  const limit = pLimit(TURNS);
  let probing: Promise<Probe> | undefined;

  /** Only success is remembered, so installing bubblewrap takes no restart. */
  async function findSandbox(): Promise<Probe> {
    probing ??= probe(env, dataDir, copies);
    let found: Probe | undefined;
    try {
      found = await probing;
      return found;
    } finally {
      if (!found?.available) probing = undefined;
    }
  }

  async function run(reader: Reader, job: CheckJob): Promise<CheckOutcome> {
    const { checks } = await readChecks(reader, job.projectId);
    const check = checks.find(({ name }) => name === job.name);
    if (!check) {
      const names = checks.map(({ name }) => JSON.stringify(name));
      const { name } = job;
      return notRun(
        names.length > 0 ? say("check.unknown", { name, names }) : say("check.none_defined", { name }),
      );
    }
    return timed(reader, job, (means) => runCheck(means, check, job));
  }

  async function meansFor(reader: Reader, bubblewrap: Bubblewrap, projectId: string): Promise<Means> {
    const [{ setup }, access] = await Promise.all([
      readChecks(reader, projectId),
      readAccess(reader, projectId, env),
    ]);
    return { bubblewrap, checkouts, setups, access, setup };
  }

  /** Whatever stops the work from beginning becomes its result. */
  async function timed(
    reader: Reader,
    { projectId }: Job,
    work: (means: Means) => Promise<Omit<CheckOutcome, "durationMs">>,
  ): Promise<CheckOutcome> {
    const found = await findSandbox();
    if (!found.available) return notRun(found.why);
    const means = await meansFor(reader, found.bubblewrap, projectId);
    const start = performance.now();
    const outcome = await work(means).catch((error: unknown) => {
      if (isOutage(error)) throw error;
      if (error instanceof NotStarted) return { ...error.ending, changes: [], leftOut: [] };
      return notRun(
        error instanceof Problem ? error.said : say("check.could_not_begin", { cause: messageOf(error) }),
      );
    });
    return { ...outcome, durationMs: Math.round(performance.now() - start) };
  }

  return {
    async availability() {
      // A full disk must not turn required checks off. They wait for room instead.
      const found = await findSandbox().catch(() => undefined);
      if (!found || found.available) return { available: true };
      return { available: false, reason: found.why.text, ...coded(found.why) };
    },
    pruneSetups: setups.prune,
    inTurn(signal, onQueued, work) {
      return untilAborted(signal, async () => {
        const said = limit.activeCount + limit.pendingCount >= limit.concurrency ? onQueued() : undefined;
        const turn = limit(async () => {
          await said;
          signal.throwIfAborted();
          return work();
        });
        return (await Promise.all([turn, said]))[0];
      });
    },
    run: (reader, job) => untilAborted(job.signal, () => run(reader, quietOnceAborted(job))),
    runCommand: (reader, job) =>
      untilAborted(job.signal, () => timed(reader, job, (means) => runCommand(means, quietOnceAborted(job)))),
    async house(reader, job, work) {
      const found = await findSandbox();
      if (!found.available) throw new NotStarted(notRun(found.why));
      const first = await job.content();
      return runResident(await meansFor(reader, found.bubblewrap, first?.projectId ?? ""), job, first, work);
    },
    trySetup: (reader, job) =>
      timed(reader, job, async ({ setup: command, bubblewrap, access }) => {
        if (!command) return notRun(say("check.no_setup"));
        return { ...(await setups.attempt({ command, bubblewrap, access }, job)), changes: [], leftOut: [] };
      }),
    sweep: checkouts.sweep,
  };
}

/** A set-up that others share goes on after this job has given up. */
function quietOnceAborted<Each extends Job>(job: Each): Each {
  const onOutput: ShowText = (...shown) => {
    if (!job.signal.aborted) job.onOutput(...shown);
  };
  return { ...job, onOutput };
}

function notRun(why: Message): CheckOutcome {
  return { status: "not_run", ...asOutput(why), durationMs: 0, changes: [], leftOut: [] };
}
