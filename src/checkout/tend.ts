import { execFile } from "node:child_process";
import { promisify } from "node:util";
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
export function tendIn({ program, system }: Bubblewrap, dir: string): Tend {
  return async (script, { input, products, signal }) => {
    const args = [
      ...WALLS,
      // A command may have closed its files to their owner.
      ...[
        "--cap-add",
        "CAP_DAC_OVERRIDE",
        "--dev",
        "/dev",
        "--tmpfs",
        "/tmp",
        ...system.mounts,
        ...system.seals,
      ],
      ...["--bind", dir, "/folder", ...(products ? ["--ro-bind", products, "/products"] : [])],
      ...Object.entries({ ...VARIABLES, PATH: system.path }).flatMap((variable) => ["--setenv", ...variable]),
      ...[
        "--chdir",
        "/folder/repository",
        "--",
        "/bin/sh",
        "-ec",
        `umask 022; ulimit -v ${MOST_MEMORY_KB}\n${script}`,
      ],
    ];
    const options = { cwd: "/", env: {}, signal, timeout: TOOL_TIMEOUT_MS, maxBuffer: MOST_OUTPUT };
    const running = promisify(execFile)(program, args, { ...options, encoding: "buffer" });
    running.child.stdin?.on("error", () => {}).end(input);
    try {
      return (await running).stdout;
    } catch (error) {
      signal.throwIfAborted();
      // The error's own message is the whole command line.
      throw asFullDisk(
        new Error(
          String((error as { stderr?: Buffer }).stderr)
            .trim()
            .slice(0, 500),
          { cause: error },
        ),
      );
    }
  };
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
