import { execFile, spawn } from "node:child_process";
import { promisify } from "node:util";
import pLimit from "p-limit";
import { type Bubblewrap, WALLS } from "./bubblewrap.ts";
import { asFullDisk, TOOL_TIMEOUT_MS } from "./folders.ts";

const MOST_OUTPUT = 128 * 2 ** 20;
const MOST_MEMORY_KB = 8 * 2 ** 20;

/** Git goes by a folder of ours that no command can see, and so by no configuration of the repository's. */
const VARIABLES = {
  LC_ALL: "C",
  HOME: "/nonexistent",
  GIT_DIR: "/folder/private",
  GIT_WORK_TREE: "/folder/repository",
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_ATTR_NOSYSTEM: "1",
};

export interface Tending {
  input?: Buffer | string;
  /** A folder to show, read-only, as /products. */
  products?: string;
  signal: AbortSignal;
}

/** Runs a script of ours in the repository, and gives what it printed. */
export type Tend = (script: string, tending: Tending) => Promise<Buffer>;

/**
 * What is in a checkout is the agent's, so the server never opens it by path. Its scripts do, in a namespace where
 * `dir` is /folder and there is nothing else but the system's programs. A link that leads out leads nowhere.
 */
export function tendIn(bubblewrap: Bubblewrap, dir: string): Tend {
  return async (script, { input, products, signal }) => {
    const args = argumentsFor(bubblewrap, dir, script, products);
    const options = { cwd: "/", env: {}, signal, timeout: TOOL_TIMEOUT_MS, maxBuffer: MOST_OUTPUT };
    const running = promisify(execFile)(bubblewrap.program, args, { ...options, encoding: "buffer" });
    running.child.stdin?.on("error", () => {}).end(input);
    try {
      return (await running).stdout;
    } catch (error) {
      signal.throwIfAborted();
      // The error's own message is the whole command line.
      throw failure((error as { stderr?: Buffer }).stderr, error);
    }
  };
}

/** Takes a line with two sizes, a script and its input. Gives a line with a status and a size, and what was printed. */
const STAND_BY = `
while read script input; do
  head -c $script >/tmp/script
  head -c $input >/tmp/input
  status=0 printed=/tmp/output
  /bin/sh -e /tmp/script </tmp/input >/tmp/output 2>/tmp/errors || { status=$? printed=/tmp/errors; }
  echo $status $(wc -c <$printed)
  cat $printed
done`;

/**
 * Keeps one such namespace open for script after script, since making it takes longer than most of them do.
 * It shows no products.
 */
export function standBy(bubblewrap: Bubblewrap, dir: string): { tend: Tend; close(): void } {
  const child = spawn(bubblewrap.program, argumentsFor(bubblewrap, dir, STAND_BY), {
    cwd: "/",
    env: {},
    stdio: ["pipe", "pipe", "ignore"],
  });
  for (const emitter of [child, child.stdin]) emitter.on("error", () => {});
  const chunks: AsyncIterator<Buffer> = child.stdout[Symbol.asyncIterator]();
  const close = (): void => void child.kill("SIGKILL");
  const inTurn = pLimit(1);

  async function next(): Promise<Buffer> {
    const { done, value } = await chunks.next();
    if (done) throw new Error("The checkout's namespace has ended.");
    return value;
  }

  async function answer(): Promise<Buffer> {
    // The line is written at once, so it is never split.
    const first = await next();
    const end = first.indexOf("\n");
    const [status, size = 0] = first.toString("latin1", 0, end).split(" ").map(Number);
    if (size > MOST_OUTPUT) close();
    const pieces = [first.subarray(end + 1)];
    for (let left = size - (first.length - end - 1); left > 0; left -= pieces.at(-1)?.length ?? 0)
      pieces.push(await next());
    if (status !== 0) throw failure(Buffer.concat(pieces));
    return Buffer.concat(pieces);
  }

  async function run(script: string, { input = "", signal }: Tending): Promise<Buffer> {
    signal.throwIfAborted();
    const deadline = setTimeout(close, TOOL_TIMEOUT_MS);
    signal.addEventListener("abort", close);
    child.stdin.write(`${Buffer.byteLength(script)} ${Buffer.byteLength(input)}\n${script}`);
    child.stdin.write(input);
    try {
      return await answer();
    } catch (error) {
      signal.throwIfAborted();
      throw error;
    } finally {
      clearTimeout(deadline);
      signal.removeEventListener("abort", close);
    }
  }

  return { tend: (script, tending) => inTurn(run, script, tending), close };
}

function argumentsFor({ system }: Bubblewrap, dir: string, script: string, products?: string): string[] {
  return [
    ...WALLS,
    // A command may have closed its files to their owner.
    ...["--cap-add", "CAP_DAC_OVERRIDE"],
    ...["--dev", "/dev", "--tmpfs", "/tmp", ...system.mounts, ...system.seals],
    ...["--bind", dir, "/folder", ...(products ? ["--ro-bind", products, "/products"] : [])],
    ...Object.entries({ ...VARIABLES, PATH: system.path }).flatMap((variable) => ["--setenv", ...variable]),
    ...["--chdir", "/folder/repository", "--"],
    ...["/bin/sh", "-ec", `umask 022; ulimit -v ${MOST_MEMORY_KB}\n${script}`],
  ];
}

function failure(stderr: Buffer | undefined, cause?: unknown): Error {
  return asFullDisk(new Error(String(stderr).trim().slice(0, 500), { cause }));
}

/** Input for `xargs -0`. No name can pass for an option. */
export function listOf(paths: readonly string[]): string {
  return paths.map((path) => `./${path}\0`).join("");
}

/** Comes before git, which would wait for ever on a .gitignore that is a pipe. */
export const TIDY = `
chmod 700 . ../home
find . -type p -delete
[ -f ../git/HEAD ] || { rm -rf ../git; cp -a ../private/throwaway ../git; }`;
