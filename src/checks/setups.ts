import { randomUUID } from "node:crypto";
import { existsSync, renameSync } from "node:fs";
import { mkdir, readdir, rename, stat, utimes } from "node:fs/promises";
import { join } from "node:path";
import type { Bubblewrap } from "../checkout/bubblewrap.ts";
import { SETUP_CAPS } from "../checkout/caps.ts";
import { type Checkout, createCheckout, hiddenIn } from "../checkout/checkout.ts";
import type { Checkouts } from "../checkout/checkouts.ts";
import type { Ending, Listener } from "../checkout/confine.ts";
import type { Copies } from "../checkout/copies.ts";
import { discard } from "../checkout/folders.ts";
import { type Access, type Purpose, withAccess } from "../checkout/network.ts";
import { asOutput, withNote } from "../checkout/notes.ts";
import { NotStarted } from "../checkout/resident.ts";
import { wantedContent } from "../checkout/sync.ts";
import { createQueue, type Queue } from "../git/queue.ts";
import type { Message } from "../protocol/message.ts";
import type { Dependencies } from "../protocol/run/checks.ts";
import { sha256 } from "../store/hash.ts";
import { createFiles, type Files } from "../workspace/files.ts";
import { lockFilesOf } from "./lock-files.ts";
import { say } from "./messages.ts";
import type { Job, Sandbox } from "./sandbox.ts";

const KEPT_PER_PROJECT = 2;
const PRUNED = "pruned-";
const PATHS_NAMED = 20;

type IsUnwanted = (project: string, usedAt: number) => boolean;

/** A project's set-up command, and the means to run it. */
export interface Setup {
  command: string;
  bubblewrap: Bubblewrap;
  access: Access;
}

/** Products are what set-up adds to its checkout. Each method lends a folder of them, and first makes it if need be. */
export interface Setups {
  /** The base branch's, which the project's runs share. Nothing that an agent wrote has a part in them. */
  ofBase<T>(setup: Setup, job: Job, work: (dir: string) => Promise<T>): Promise<T>;
  /**
   * Those for the manifests and lock files among `files`. Unless they are the base's, they are the run's alone.
   * An install can run any of the run's files, so with `isExact` one is reused only if none has changed since.
   */
  of<T>(
    setup: Setup,
    wanted: { files: Files; isExact: boolean },
    job: Job,
    work: (used: Dependencies, dir: string) => Promise<T>,
  ): Promise<T>;
  /** Runs the command on the base branch, cached or not, and keeps nothing. */
  attempt(setup: Setup, job: Job): Promise<Ending>;
  prune: Sandbox["pruneSetups"];
}

/** What the check or command ends with in its place. */
function setupFailed(status: "failed" | "not_run", printed: Ending, note: Message): NotStarted {
  const { transcript, refusedHosts } = printed;
  return new NotStarted({ status, transcript, refusedHosts, ...asOutput(withNote(printed, note)) });
}

/** Each cache is a folder in `dir` named PROJECT-KEY. It appears whole, by a rename, and goes the same way. */
export function createSetups(dir: string, copies: Copies, checkouts: Checkouts): Setups {
  const queues = new Map<string, Queue>();
  const borrowed: string[] = [];
  const installedFrom = new WeakMap<Checkout, string>();

  async function build(setup: Setup, base: Files, name: string, listener: Listener): Promise<void> {
    if (existsSync(join(dir, name))) return;
    await copies.use(async (copy) => {
      const ending = await install(createCheckout(setup.bubblewrap, copy), setup, "setup", base, listener);
      const { status, exitCode } = ending;
      const fix = say("check.fix.setup");
      if (status !== "passed") {
        const note =
          exitCode === undefined
            ? say("check.setup_unfinished", { fix })
            : say("check.setup_failed", { exitCode, fix });
        throw setupFailed("not_run", ending, note);
      }
      await mkdir(dir, { recursive: true });
      await rename(copy.dir, join(dir, name));
    });
    await prune(() => false);
  }

  /** `name` is the base branch's cache, which alone is ever built here, or one that is there already. */
  async function lend<T>(
    setup: Setup,
    base: Files,
    job: Job,
    work: (dir: string) => Promise<T>,
    name: string,
  ): Promise<T> {
    borrowed.push(name);
    try {
      if (!existsSync(join(dir, name))) {
        const queue = queues.get(job.projectId) ?? createQueue();
        queues.set(job.projectId, queue);
        const onOutput = reporter(setup, job);
        await queue.run(name, job.signal, (signal) => build(setup, base, name, { signal, onOutput }));
      }
      await utimes(join(dir, name), new Date(), new Date());
      return await work(join(dir, name));
    } finally {
      borrowed.splice(borrowed.indexOf(name), 1);
    }
  }

  async function removeOld(isUnwanted: IsUnwanted): Promise<void> {
    const caches = await Promise.all(
      (await readdir(dir)).map(async (name) => ({ name, usedAt: (await stat(join(dir, name))).mtimeMs })),
    );
    caches.sort((a, b) => b.usedAt - a.usedAt);
    for (const [index, { name, usedAt }] of caches.entries()) {
      const newer = caches.slice(0, index).filter((other) => projectOf(other.name) === projectOf(name));
      const isOld = newer.length >= KEPT_PER_PROJECT || isUnwanted(projectOf(name), usedAt);
      if (borrowed.includes(name) || !(isOld || name.startsWith(PRUNED))) continue;
      // At once, so that nobody can borrow it in between.
      const pruned = join(dir, PRUNED + randomUUID());
      renameSync(join(dir, name), pruned);
      await discard(pruned);
    }
  }
  // There may be no folder yet, and whatever else goes wrong is tried again after the next set-up.
  const prune = (isUnwanted: IsUnwanted): Promise<void> => removeOld(isUnwanted).catch(() => {});

  return {
    prune(projectIds, unusedSinceMs) {
      const projects = new Set(projectIds.map(digest));
      return prune((project, usedAt) => !projects.has(project) || usedAt < unusedSinceMs);
    },
    attempt: (setup, job) =>
      copies.use(async (copy) =>
        install(createCheckout(setup.bubblewrap, copy), setup, "setup", await baseOf(job), job),
      ),
    async ofBase(setup, job, work) {
      const base = await baseOf(job);
      return lend(
        setup,
        base,
        job,
        work,
        cacheName(job.projectId, setup, await lockFilesOf(base, setup.command), await hiddenIn(base)),
      );
    },
    async of(setup, { files, isExact }, job, work) {
      const base = await baseOf(job);
      const [ours, theirs] = await Promise.all([
        lockFilesOf(files, setup.command),
        lockFilesOf(base, setup.command),
      ]);
      const version = cacheName(job.projectId, setup, ours, await hiddenIn(base));
      const hash = digest([...ours]).slice(0, 12);
      const differing = [...new Set([...ours.keys(), ...theirs.keys()])].filter(
        (path) => ours.get(path) !== theirs.get(path),
      );
      // The base branch may have moved on since the run began, and its earlier set-up still be here.
      if (differing.length === 0 || existsSync(join(dir, version)))
        return lend(setup, base, job, (made) => work({ from: "base", hash }, made), version);

      const paths = differing.slice(0, PATHS_NAMED);
      const content = files.snapshot.commit + sha256(wantedContent(files));
      const accepts = (checkout: Checkout): boolean => !isExact || installedFrom.get(checkout) === content;
      return checkouts.use(
        setup.bubblewrap,
        { runId: job.runId, name: "dependencies", version, accepts },
        async (checkout, isNew) => {
          const listener = { signal: job.signal, onOutput: isNew ? reporter(setup, job) : undefined };
          const ending = isNew && (await install(checkout, setup, "install", files, listener));
          if (ending && ending.status !== "passed") throw installFailed(ending, paths);
          if (isNew) installedFrom.set(checkout, content);
          return work({ from: "run", hash, paths }, checkout.dir);
        },
      );
    },
  };
}

/** A host that is not allowed is for an admin to mend, and a lock file that is out of step for the agent. */
function installFailed(ending: Ending, paths: string[]): NotStarted {
  return ending.refusedHosts || ending.status === "not_run"
    ? setupFailed("not_run", ending, say("check.cannot_install", { paths }))
    : setupFailed("failed", ending, say("check.install_failed", { paths }));
}

/** If it passes, only its products are left in the checkout. */
async function install(
  checkout: Checkout,
  { command, access }: Setup,
  purpose: Purpose,
  files: Files,
  listener: Listener,
): Promise<Ending> {
  await checkout.sync(files, { signal: listener.signal });
  const ending = await withAccess(purpose, access, (given) =>
    checkout.exec({ text: command, caps: SETUP_CAPS, ...given }, listener),
  );
  if (ending.status === "passed") await checkout.keepProducts(listener.signal);
  return ending;
}

/** Says at once that set-up has begun, and gives the way to show its output. */
function reporter({ command }: Setup, { onOutput }: Job): (text: string) => void {
  const report = (text: string): void =>
    onOutput(text, (output) => say("check.setting_up", { command, output }));
  report("");
  return report;
}

async function baseOf({ cache, baseCommit, isHidden }: Job): Promise<Files> {
  return createFiles(await cache.snapshot(await baseCommit()), { overlay: new Map(), isHidden });
}

/** `hidden` counts, since set-up may have copied a file that has been hidden since, or missed one that no longer is. */
function cacheName(
  projectId: string,
  { command, access }: Setup,
  lockFiles: ReadonlyMap<string, unknown>,
  hidden: string[],
): string {
  // A set-up may pass without what a refused host would have given it.
  const { env, allowedHosts, openSetup } = access.settings;
  // Native addons are built for one version of Node.
  return `${digest(projectId)}-${digest([command, env, allowedHosts, openSetup, [...lockFiles], hidden, process.versions.modules])}`;
}

function projectOf(name: string): string {
  return name.slice(0, name.indexOf("-"));
}

function digest(value: unknown): string {
  return sha256(JSON.stringify(value)).slice(0, 32);
}
