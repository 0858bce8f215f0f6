import { execFile } from "node:child_process";
import { mkdirSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { createInstalls } from "../../src/agents/installs.ts";
import { nodeFor } from "../../src/agents/node.ts";
import { WALLS } from "../../src/checkout/bubblewrap.ts";
import type { Bench } from "../rig/bench.ts";
import { opencode } from "./opencode.ts";
import { pi } from "./pi.ts";

export const PEERS = { pi, opencode };

const TIME_LIMIT_MS = 300_000;
const SYSTEM = ["/usr", "/bin", "/lib", "/lib64", "/etc/passwd", "/etc/hosts"];
const PROJECT = fileURLToPath(new URL("../..", import.meta.url));

const installs = createInstalls(join(PROJECT, "node_modules/.cache/peers"), process.env);

interface Work {
  repository: string;
  /** After one more, which warms it up. */
  runs: number;
  atOnce: boolean;
}

export interface Order extends Work {
  name: keyof typeof PEERS;
  program: string;
  dir: string;
}

export interface PeerFigures {
  title: string;
  steps: number[];
  stepsASecond: number;
  peakMib?: number;
  wasCut: boolean;
}

/** Times a peer on the common workload, in a sandbox with no network. Undefined under `--no-peers`. */
export async function timePeer(
  bench: Bench,
  name: Order["name"],
  work: Work,
): Promise<PeerFigures | undefined> {
  if (!bench.peers) return undefined;
  const { release, node: least } = PEERS[name];
  const program = await installs.install(name, release);
  const node = await nodeFor({ title: name, node: least }, process.env);
  const order: Order = { ...work, name, program, dir: join(bench.dir, name) };
  mkdirSync(order.dir);

  const nodes = [node, process.execPath].map((path) => join(realpathSync(path), "../.."));
  const { stdout } = await promisify(execFile)(
    "bwrap",
    [
      ...WALLS,
      ...["--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp"],
      ...[...SYSTEM, ...nodes, PROJECT].flatMap((path) => ["--ro-bind-try", path, path]),
      ...["--bind", order.dir, order.dir, "--chdir", PROJECT],
      ...[process.execPath, "--import=tsx", "bench/peers/sandboxed.ts", JSON.stringify(order)],
    ],
    { env: { PATH: `${dirname(node)}:/usr/bin:/bin` }, timeout: TIME_LIMIT_MS, killSignal: "SIGKILL" },
  );
  return JSON.parse(stdout);
}
