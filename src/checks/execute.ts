import { LRUCache } from "lru-cache";
import type { Bubblewrap } from "../checkout/bubblewrap.ts";
import { DEFAULT_CAPS } from "../checkout/caps.ts";
import { type Checkout, hiddenIn, type LendProducts } from "../checkout/checkout.ts";
import type { Checkouts } from "../checkout/checkouts.ts";
import type { Ending } from "../checkout/confine.ts";
import { type Access, withAccess } from "../checkout/network.ts";
import { asOutput, withNote } from "../checkout/notes.ts";
import { house, type Residence } from "../checkout/resident.ts";
import { splitPath } from "../git/paths.ts";
import { NO_FILES } from "../git/snapshot.ts";
import type { Check } from "../protocol/api/check-settings.ts";
import { messageOf, Problem } from "../protocol/problem.ts";
import type { CheckResult, CheckStatus, Dependencies } from "../protocol/run/checks.ts";
import { isOutage } from "../store/failures.ts";
import { sha256 } from "../store/hash.ts";
import { createFiles, type Files } from "../workspace/files.ts";
import { normalisePath } from "../workspace/paths.ts";
import { say } from "./messages.ts";
import type { CheckJob, CheckOutcome, CommandJob, Job, Outcome, ResidentJob } from "./sandbox.ts";
import type { Setups } from "./setups.ts";

const HIDDEN_NAMED = 20;
const UNCHANGED = { changes: [], leftOut: [] };

export interface Means {
  bubblewrap: Bubblewrap;
  checkouts: Checkouts;
  setups: Setups;
  access: Access;
  /** The project's set-up command. */
  setup?: string;
}

type Untimed<Timed> = Omit<Timed, "durationMs">;

/** How each check did on a commit that runs began from. */
const onBases = new LRUCache<string, CheckStatus>({ max: 1_000 });

/** Runs a command of the agent's, in the checkout that it keeps from one to the next. */
export async function runCommand(means: Means, job: CommandJob): Promise<Untimed<Outcome>> {
  const { bubblewrap, checkouts, access } = means;
  const { runId, signal, command: text, timeoutSeconds = DEFAULT_CAPS.timeoutSeconds, isTrial } = job;
  const folder = normalisePath(job.folder ?? "");
  const files = await filesOf(job);
  const products = productsOfBase(means, job);
  return checkouts.use(
    bubblewrap,
    { runId, name: "commands", version: String(job.rewinds) },
    async (checkout) => {
      await checkout.sync(files, { products, signal });
      job.onOutput("");
      const caps = { ...DEFAULT_CAPS, timeoutSeconds };
      // A check has no network either.
      const ending = await withAccess(isTrial ? "check" : "command", access, (given) =>
        checkout.exec({ text, folder, caps, ...given }, job),
      );
      return isTrial ? { ...ending, ...UNCHANGED } : withChanges(checkout, ending, signal);
    },
  );
}

/** `first` is the job's content as it begins. */
export function runResident<T>(
  means: Means,
  job: ResidentJob,
  first: Job | undefined,
  work: (residence: Residence) => Promise<T>,
): Promise<T> {
  const { bubblewrap, checkouts, access } = means;
  const { runId, signal } = job;
  const filesIn = async (content?: Job): Promise<Files> =>
    content ? filesOf(content) : createFiles(NO_FILES, { overlay: new Map() });
  const filesNow = async (): Promise<Files> => filesIn(await job.content());
  return checkouts.use(
    bubblewrap,
    { runId, name: "resident", version: String(job.rewinds) },
    async (checkout) => {
      await checkout.sync(await filesIn(first), { products: first && productsOfBase(means, first), signal });
      first?.onOutput("");
      return checkout.attended(() => house({ checkout, access, filesNow, signal }, job, work));
    },
  );
}

function productsOfBase({ setup, setups, bubblewrap, access }: Means, job: Job): LendProducts | undefined {
  return setup ? (work) => setups.ofBase({ command: setup, bubblewrap, access }, job, work) : undefined;
}

/** Runs a named check, and says what may lie behind a failure. */
export async function runCheck(means: Means, check: Check, job: CheckJob): Promise<Untimed<CheckOutcome>> {
  const files = await filesOf(job);
  const outcome = await runOn(means, check, files, job);
  if (outcome.status === "passed" || outcome.status === "not_run") return outcome;
  const hidden = await hiddenIn(files);
  const onBase = check.required
    ? await resultOnBase(means, check, job, { hidden, status: outcome.status })
    : undefined;
  return { ...outcome, hidden: likeliest(hidden, outcome.transcript?.text ?? ""), onBase };
}

/** Checks have a checkout of their own, which is each time exactly the logged content and its dependencies. */
async function runOn(means: Means, check: Check, files: Files, job: Job): Promise<Untimed<CheckOutcome>> {
  const { bubblewrap, checkouts, setups, setup, access } = means;
  const { runId, signal } = job;
  const folder = normalisePath(check.folder ?? "");
  if (folder !== "" && !(files.isFolder(folder) && files.visible(folder).length > 0))
    throw new Problem("not_found", say("check.folder_missing", { folder }));
  const { timeoutSeconds = DEFAULT_CAPS.timeoutSeconds, memoryMb = DEFAULT_CAPS.memoryMb } = check;
  const command = { text: check.command, folder, caps: { ...DEFAULT_CAPS, timeoutSeconds, memoryMb } };

  const run = (dependencies: Dependencies, dir?: string): Promise<Untimed<CheckOutcome>> =>
    checkouts.use(bubblewrap, { runId, name: "checks", version: dir ?? "" }, async (checkout) => {
      await checkout.sync(files, { products: dir ? (work) => work(dir) : undefined, isExact: true, signal });
      if (dir) job.onOutput("");
      const ending = await withAccess("check", access, (given) =>
        checkout.exec({ ...command, ...given }, job),
      );
      job.onOutput(ending.output);
      const outcome = check.fixer ? await withChanges(checkout, ending, signal) : { ...ending, ...UNCHANGED };
      return { ...outcome, dependencies };
    });
  if (!setup) return run({ from: "none" });
  return setups.of(
    { command: setup, bubblewrap, access },
    { files, isExact: check.required === true },
    job,
    run,
  );
}

/** A linter may mend what it can and still fail, but a command that was stopped may have written half a file. */
async function withChanges(
  checkout: Checkout,
  ending: Ending,
  signal: AbortSignal,
): Promise<Untimed<Outcome>> {
  if (ending.exitCode === undefined) return { ...ending, ...UNCHANGED };
  try {
    return { ...ending, ...(await checkout.capture(signal)) };
  } catch (error) {
    if (signal.aborted || isOutage(error)) throw error;
    const why =
      error instanceof Problem ? error.said : say("check.changes_unreadable", { cause: messageOf(error) });
    return {
      status: "failed",
      transcript: ending.transcript,
      refusedHosts: ending.refusedHosts,
      ...asOutput(withNote(ending, why)),
      ...UNCHANGED,
    };
  }
}

/** Undefined when it cannot be told, which takes nothing from the result itself. */
async function resultOnBase(
  means: Means,
  check: Check,
  job: CheckJob,
  own: { hidden: string[]; status: CheckStatus },
): Promise<CheckResult["onBase"]> {
  const runId = `${job.runId}-base`;
  try {
    const commit = await job.forkCommit();
    if (!commit) return undefined;
    const key = sha256(
      JSON.stringify([job.projectId, commit, means.setup, means.access.settings, check, own.hidden]),
    );
    const onOutput = (text: string): void => job.onOutput(text, (output) => say("check.on_base", { output }));
    const base = { ...job, runId, commit, overlay: new Map(), onOutput };
    const run = async (): Promise<CheckStatus> => {
      onOutput("");
      return (await runOn(means, { ...check, fixer: false }, await filesOf(base), base)).status;
    };
    const isBase = commit === job.commit && job.overlay.size === 0;
    const status = onBases.get(key) ?? (isBase ? own.status : await run());
    if (status === "not_run") return undefined;
    onBases.set(key, status);
    return { commit, status };
  } catch {
    job.signal.throwIfAborted();
    return undefined;
  } finally {
    await means.checkouts.sweep(runId);
  }
}

/** Those that the output names come first. */
function likeliest(hidden: string[], output: string): CheckResult["hidden"] {
  if (hidden.length === 0) return undefined;
  const names = [...new Set(hidden.map((path) => splitPath(path).name))];
  const printed = new Set(names.slice(0, 10 * HIDDEN_NAMED).filter((name) => output.includes(name)));
  const isPrinted = (path: string): number => Number(printed.has(splitPath(path).name));
  return {
    paths: hidden.toSorted((a, b) => isPrinted(b) - isPrinted(a)).slice(0, HIDDEN_NAMED),
    count: hidden.length,
  };
}

async function filesOf({ cache, commit, overlay, isHidden }: Job): Promise<Files> {
  return createFiles(await cache.snapshot(commit), { overlay: new Map(overlay), isHidden });
}
