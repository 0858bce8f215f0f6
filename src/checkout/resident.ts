import { readdirSync, readFileSync } from "node:fs";
import type { RequestListener } from "node:http";
import { dirname } from "node:path";
import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import { Problem } from "../protocol/problem.ts";
import type { Files } from "../workspace/files.ts";
import { type Command, TALK_FDS } from "./bubblewrap.ts";
import { SETUP_CAPS } from "./caps.ts";
import type { Captured } from "./capture.ts";
import type { Checkout } from "./checkout.ts";
import type { Ending, Started } from "./confine.ts";
import { say } from "./messages.ts";
import { quoted } from "./network/bridge.ts";
import { type Access, withAccess } from "./network.ts";

/** The run's own limit on time comes first. */
const CAPS = { ...SETUP_CAPS, timeoutSeconds: 8 * 24 * 3_600 };
const MOST_HOME_BYTES = 64 * 2 ** 20;
const FREEZE_PASSES = 4;
/** For how long after the signal has ended a resident its last changes can be captured. */
const GRACE_MS = 10_000;

/** What has been written in the home since set-up's products came, less what package managers can fetch again. */
const CACHES = [".cache", ".npm", ".m2", ".cargo", ".gradle", "node_modules", "pnpm", "pkg"];
const FIND_OWN = `cd ../home; find . \\( ${CACHES.map((name) => `-name ${name}`).join(" -o ")} \\) -prune -o \\( -type f -o -type l \\) -cnewer ../private/built -print0`;
const PACK_HOME = `${FIND_OWN} | tar -c --format=posix --null --no-recursion -T - | head -c ${MOST_HOME_BYTES + 1}`;
const CLEAR_HOME = `${FIND_OWN} | xargs -0 rm -f`;

/** A program that lives in a checkout and is talked to, as an outside agent is. */
export interface Resident extends Pick<Command, "extras"> {
  command: readonly string[];
  /** No list of processes outside the sandbox shows these. */
  env: Record<string, string>;
  /** Written at each start, by their paths in the home. */
  files?: Record<string, string>;
  /** As `packHome` left it. */
  home?: Buffer;
  /** For before the plan is approved: it can change no file of the repository, and reach no host. */
  isTrial: boolean;
  /** Answers at `OWN_URL`. */
  serve: RequestListener;
}

export interface Residence extends Pick<Started, "input" | "output"> {
  /** Has no value if it was ended from here. */
  ended: Promise<Ending | undefined>;
  /** Ends every process in the sandbox. The rest can still be used. */
  end(): Promise<void>;
  /** Stops every process for as long as `work` takes, so that none is half way through a write. */
  frozen<T>(work: () => Promise<T>): Promise<T>;
  capture(): Promise<Captured>;
  /** False if the program must be started anew, to see the files as they now are. */
  sync(): Promise<boolean>;
  /** Undefined if it is too large to keep. */
  packHome(): Promise<Buffer | undefined>;
}

interface Premises {
  checkout: Checkout;
  access: Access;
  filesNow(): Promise<Files>;
  signal: AbortSignal;
}

/** Starts a resident in a checkout that has been synced. It is ended when `work` settles. */
export async function house<T>(
  { checkout, access, filesNow, signal }: Premises,
  { home, isTrial, extras, serve, ...launch }: Resident,
  work: (residence: Residence) => Promise<T>,
): Promise<T> {
  const input = home && (await promisify(gunzip)(home));
  await checkout.tend(input ? `${CLEAR_HOME}; tar -x` : CLEAR_HOME, { input, signal });

  const ending = new AbortController();
  const settings = isTrial ? { ...access.settings, allowedHosts: [] } : access.settings;
  let isRunning = true;
  let isSynced = true;
  let onStart = (_: Started): void => {};
  const starting = new Promise<Started>((resolve) => {
    onStart = resolve;
  });
  const text = `eval "$(cat <&${TALK_FDS.secrets})"`;
  const listener = { signal: AbortSignal.any([signal, ending.signal]), onStart };
  const running = withAccess(
    "command",
    { ...access, settings },
    (given) => checkout.exec({ text, caps: CAPS, isReadOnly: isTrial, extras, ...given }, listener),
    serve,
  ).finally(() => {
    isRunning = false;
  });
  const ended = running.catch(() => undefined);
  const end = async (): Promise<void> => {
    ending.abort();
    await ended;
  };

  const tending = new AbortController();
  const beginGrace = (): void => void setTimeout(() => tending.abort(signal.reason), GRACE_MS).unref();
  signal.addEventListener("abort", beginGrace);

  try {
    const started = await Promise.race([starting, running]);
    if (!("pid" in started)) throw new NotStarted(started);
    started.secrets.end(launchScript(launch));
    return await work({
      input: started.input,
      output: started.output,
      ended,
      end,
      async frozen(work) {
        const stopped = isRunning && !isTrial ? freeze(started.pid) : [];
        try {
          return await work();
        } finally {
          // Children first, so that no shell finds one of its jobs stopped.
          if (isRunning) for (const pid of stopped.reverse()) send(pid, "SIGCONT");
        }
      },
      capture: async () =>
        isSynced && !isTrial ? checkout.capture(tending.signal) : { changes: [], leftOut: [] },
      async sync() {
        isSynced &&= await checkout.keepUp(await filesNow(), tending.signal);
        return isSynced;
      },
      async packHome() {
        const packed = await checkout.tend(PACK_HOME, { signal });
        return packed.length > MOST_HOME_BYTES ? undefined : promisify(gzip)(packed, { level: 3 });
      },
    });
  } finally {
    signal.removeEventListener("abort", beginGrace);
    await end();
  }
}

/** The sandbox, or the set-up that comes before it, failed. */
export class NotStarted extends Problem {
  readonly ending: Ending;

  constructor(ending: Ending) {
    const { output: text, code, params } = ending;
    super("conflict", say("sandbox.not_started", { output: code ? { code, params, text } : text }));
    this.ending = ending;
  }
}

function launchScript({ command, env, files = {} }: Pick<Resident, "command" | "env" | "files">): string {
  const { input, output, secrets } = TALK_FDS;
  return [
    ...Object.entries(env).map(([name, value]) => `export ${quoted([`${name}=${value}`])}`),
    ...Object.entries(files).map(
      ([path, text]) =>
        `mkdir -p ~/${quoted([dirname(path)])}; printf %s ${quoted([text])} >~/${quoted([path])}`,
    ),
    `exec ${quoted(command)} <&${input} >&${output} ${input}<&- ${output}>&- ${secrets}<&-`,
  ].join("\n");
}

/** Parents first. One that was forking as it was stopped has a child that only the next pass finds. */
function freeze(first: number): number[] {
  const stopped = new Set<number>();
  const stop = (pid: number): void => {
    if (!stopped.has(pid)) send(pid, "SIGSTOP");
    stopped.add(pid);
    for (const child of childrenOf(pid)) stop(child);
  };
  for (let pass = 0, before = -1; pass < FREEZE_PASSES && stopped.size > before; pass++) {
    before = stopped.size;
    stop(first);
  }
  return [...stopped];
}

function childrenOf(pid: number): number[] {
  return unlessEnded(() => readdirSync(`/proc/${pid}/task`), []).flatMap((thread) => {
    const listed = unlessEnded(() => readFileSync(`/proc/${pid}/task/${thread}/children`, "latin1"), "");
    return listed.split(" ").filter(Boolean).map(Number);
  });
}

function send(pid: number, signal: NodeJS.Signals): void {
  unlessEnded(() => process.kill(pid, signal), true);
}

function unlessEnded<T>(ask: () => T, otherwise: T): T {
  try {
    return ask();
  } catch {
    return otherwise;
  }
}
