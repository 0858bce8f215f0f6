import { execFile } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import type { Bench } from "../rig/bench.ts";
import { opencode } from "./opencode.ts";
import { pi } from "./pi.ts";

export const PEERS = { pi, opencode };

const TIME_LIMIT_MS = 300_000;
/** Runs at once are cut off after this long, and the rate is that of the steps made so far. */
const CAP_SECONDS = 45;

export interface Order {
  name: keyof typeof PEERS;
  folder: string;
  dir: string;
  repository: string;
  /** After one more, which warms it up. */
  runs: number;
  atOnce: boolean;
  capSeconds: number;
}

export interface PeerFigures {
  steps: number[];
  stepsASecond: number;
  peakMib?: number;
  wasCut: boolean;
}

export type Comparison = { title: string } & (
  | { figures: PeerFigures }
  | { figures?: undefined; whyNot: string }
);

/** Times a peer on the common workload, if it is installed and can be kept off the network. */
export async function timePeer(
  bench: Bench,
  order: Pick<Order, "name" | "repository" | "runs" | "atOnce">,
): Promise<Comparison> {
  const { name } = order;
  const given = process.env.RIDEALONG_BENCH_PEERS;
  if (!given) return { title: name, whyNot: "not run: RIDEALONG_BENCH_PEERS is not set" };
  const folder = resolve(given);
  const manifest = join(folder, "node_modules", PEERS[name].packageName, "package.json");
  if (!existsSync(manifest))
    return { title: name, whyNot: "not run: it is not installed in RIDEALONG_BENCH_PEERS" };

  const title = `${name} ${JSON.parse(readFileSync(manifest, "utf8")).version}`;
  const refusal = await isolate(["true"]).then(() => undefined, reasonOf);
  if (refusal)
    return { title, whyNot: `not run: there is no network namespace to keep it offline (${refusal})` };
  const full: Order = { ...order, folder, dir: join(bench.dir, name), capSeconds: CAP_SECONDS };
  const script = fileURLToPath(new URL("isolated.ts", import.meta.url));
  try {
    const printed = await isolate([process.execPath, "--import=tsx", script, JSON.stringify(full)]);
    return { title, figures: JSON.parse(printed) };
  } catch (error) {
    return { title, whyNot: `**failed**: ${reasonOf(error)}` };
  }
}

/** Runs a command with no network but loopback. It has its own process ids too, so nothing it starts outlives it. */
async function isolate(command: string[]): Promise<string> {
  const asRoot = process.getuid?.() === 0 ? [] : ["--map-root-user"];
  const namespaces = [...asRoot, "--net", "--pid", "--mount-proc", "--kill-child"];
  const { stdout } = await promisify(execFile)(
    "unshare",
    [...namespaces, "sh", "-c", 'ip link set lo up && "$@"', "sh", ...command],
    { env: { PATH: `${process.env.PATH}:/usr/sbin:/sbin` }, timeout: TIME_LIMIT_MS, killSignal: "SIGKILL" },
  );
  return stdout;
}

function reasonOf(error: unknown): string {
  const { stderr, killed, message } = error as Error & { stderr?: string; killed?: boolean };
  if (killed) return "it ran out of time";
  return (stderr?.match(/^\w*Error\b.*/m)?.[0] ?? (stderr?.trim() || message)).slice(0, 200);
}
