import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, constants, existsSync, openSync } from "node:fs";
import { readdir, writeFile } from "node:fs/promises";
import { Socket } from "node:net";
import { join } from "node:path";
import type { Duplex, Readable } from "node:stream";
import { text } from "node:stream/consumers";
import type { CheckResult } from "../protocol/run/checks.ts";
import {
  type Bubblewrap,
  type Command,
  INFO_FD,
  prepareArguments,
  READY_FD,
  TALK_FDS,
} from "./bubblewrap.ts";
import { describeExcess, type Excess } from "./caps.ts";
import { enclose, type Group } from "./control-group.ts";
import { runTool } from "./folders.ts";
import { say } from "./messages.ts";
import { asOutput, withNote } from "./notes.ts";
import { createTranscript, type Whole } from "./transcript.ts";
import { watch } from "./watch.ts";

const REPORT_MS = 250;

export type Ending = Pick<
  CheckResult,
  "status" | "exitCode" | "output" | "code" | "params" | "refusedHosts"
> & {
  transcript?: Whole;
};

export interface Listener {
  signal: AbortSignal;
  onOutput?(text: string): void;
  /** For a command that is talked to. */
  onStart?(started: Started): void;
}

/** `pid` is the sandbox's first process, as this machine numbers it. */
export type Started = Record<keyof typeof TALK_FDS, Duplex> & { pid: number };

/** Runs a command in the sandbox, under its caps. When this settles, none of its processes is left. */
export async function runConfined(
  bubblewrap: Bubblewrap,
  command: Command,
  { signal, onOutput, onStart }: Listener,
): Promise<Ending> {
  const { caps, copy } = command;
  await assertNoLinks(copy.dir);
  const args = await prepareArguments(bubblewrap, command);
  const pipe = join(copy.dir, "output");
  if (!existsSync(pipe)) await runTool("mkfifo", [pipe], signal);
  signal.throwIfAborted();
  const { child, output } = start(bubblewrap.program, args, pipe, onStart ? 3 : 0);

  const ended = new AbortController();
  const transcript = createTranscript();
  let pid: number | undefined;
  let enclosing: Promise<Group> | undefined;
  let excess: Excess | undefined;
  let report: NodeJS.Timeout | undefined;

  // Killing the first process makes bubblewrap exit only after all the others have gone. Until that
  // process is known, it is still in bubblewrap's group.
  const kill = (): void => {
    if (child.pid === undefined || child.exitCode !== null || child.signalCode !== null) return;
    try {
      process.kill(pid ?? -child.pid, "SIGKILL");
    } catch {
      // It has just ended by itself.
    }
  };
  const stop = (reason: Excess): void => {
    excess ??= reason;
    kill();
  };
  const deadline = setTimeout(() => stop("timeoutSeconds"), caps.timeoutSeconds * 1000);
  signal.addEventListener("abort", kill, { signal: ended.signal });

  output.setEncoding("utf8").on("data", (chunk: string) => {
    if (output.bytesRead > caps.outputMb * 2 ** 20) stop("outputMb");
    else transcript.add(chunk);
    report ??= setTimeout(() => {
      report = undefined;
      onOutput?.(transcript.tail());
    }, REPORT_MS);
  });

  async function supervise(): Promise<void> {
    pid = await whenReady(child, ended.signal);
    ended.signal.throwIfAborted();
    enclosing = enclose(pid, bubblewrap.groups ?? [], caps);
    const group = await enclosing;
    // Should the machine run out of memory, the kernel ends the command and not the server.
    await writeFile(`/proc/${pid}/oom_score_adj`, "1000").catch(() => {});
    child.stdin?.end("\n");
    const at = (fd: number): Duplex => (child.stdio.at(fd) as Duplex).on("error", () => {});
    onStart?.({ pid, input: at(TALK_FDS.input), output: at(TALK_FDS.output), secrets: at(TALK_FDS.secrets) });
    stop(await watch({ pid, dir: copy.dir, caps, group }, ended.signal));
  }
  // It fails when the sandbox has ended or never began, and the exit code tells which.
  supervise().catch(kill);

  try {
    await Promise.all([once(child, "exit"), once(output, "close")]);
  } finally {
    ended.abort();
    clearTimeout(deadline);
    clearTimeout(report);
    output.destroy();
    // The kernel may have ended the command before the next sample.
    const group = await enclosing;
    excess ??= await group?.excess();
    await group?.remove();
  }
  signal.throwIfAborted();

  const printed = transcript.end();
  if (excess) {
    const { status, why } = describeExcess(excess, caps);
    return { ...printed, status, ...asOutput(withNote(printed, why)) };
  }
  if (pid === undefined)
    return { status: "not_run", ...asOutput(withNote(printed, say("sandbox.did_not_start"))) };
  const exitCode = child.exitCode ?? undefined;
  return { status: exitCode === 0 ? "passed" : "failed", exitCode, ...printed };
}

/** What is directly in a copy is opened and mounted by its path on this machine, where a link could lead anywhere. */
async function assertNoLinks(dir: string): Promise<void> {
  const link = (await readdir(dir, { withFileTypes: true })).find((entry) => entry.isSymbolicLink());
  if (link) throw new Error(`The checkout's ${link.name} is a link.`);
}

/** Output goes through a real pipe. Node would give a socket, on which `> /dev/stderr` fails. */
function start(
  program: string,
  args: string[],
  pipe: string,
  morePipes: number,
): { child: ChildProcess; output: Socket } {
  const output = new Socket({
    fd: openSync(pipe, constants.O_RDONLY | constants.O_NONBLOCK),
    writable: false,
  });
  const input = openSync(pipe, constants.O_WRONLY);
  try {
    const child = spawn(program, args, {
      cwd: "/",
      env: {},
      detached: true,
      stdio: ["pipe", input, input, "pipe", "pipe", ...Array<"pipe">(morePipes).fill("pipe")],
    });
    child.stdin?.on("error", () => {});
    // A launcher that is still waiting to begin gives up at the end of its input.
    child.once("exit", () => child.stdin?.destroy());
    return { child, output };
  } finally {
    closeSync(input);
  }
}

/** The id of the sandbox's first process, once the sandbox is complete. */
async function whenReady({ stdio }: ChildProcess, signal: AbortSignal): Promise<number> {
  const [info] = await Promise.all([
    text(stdio[INFO_FD] as Readable),
    once(stdio[READY_FD] as Readable, "data", { signal }),
  ]);
  return JSON.parse(info)["child-pid"];
}
