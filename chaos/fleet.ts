import { type ChildProcess, spawn } from "node:child_process";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Claim } from "./history.ts";
import { sandboxedIn, stateOf } from "./sandboxes.ts";
import { waitFor } from "./wait.ts";

const LINGERING_MS = 5_000;

export type Role = "serve" | "worker";

/** One life of one of the product's processes. */
export interface Member {
  name: string;
  state: "starting" | "ready" | "frozen" | "killed";
  /** A worker has none. */
  url?: string;
  dataDir: string;
  child: ChildProcess;
}

export interface Fleet {
  /** The latest life of each process. */
  members: Member[];
  claims: Claim[];
  kill(member: Member): void;
  /** Returns the function that lets it go on. */
  freeze(member: Member): () => void;
  /** For when no run is at work. Gives the sandboxed processes that are left now, or were after a kill. */
  strays(): Promise<string[]>;
  stop(): Promise<void>;
}

interface FleetOptions {
  program: string;
  /** Gets a data folder and a log for each process. */
  dir: string;
  roles: Role[];
  env: Record<string, string>;
  onClaim(claim: Claim): void;
  onCrash(description: string): void;
}

/** Runs the built product and, as a service manager would, starts again whatever is killed. */
export function startFleet({ program, dir, roles, env, onClaim, onCrash }: FleetOptions): Fleet {
  const members: Member[] = [];
  const claims: Claim[] = [];
  const strays: string[] = [];
  const exits: Promise<void>[] = [];
  let isStopping = false;

  function launch(role: Role, place: number, life: number): void {
    const machine = `${role}-${place + 1}`;
    const dataDir = join(dir, machine);
    const port = role === "serve" ? ["--port", "0"] : [];
    const child = spawn(process.execPath, [program, role, ...port, "--data-dir", dataDir], {
      env: { PATH: process.env.PATH, HOME: dir, RIDEALONG_LOG_LEVEL: "debug", ...env },
      stdio: ["ignore", "pipe", "pipe"],
    });
    const member: Member = { name: `${machine}.${life}`, state: "starting", dataDir, child };
    members[place] = member;

    const lines: string[] = [];
    for (const input of [child.stdout, child.stderr]) {
      createInterface({ input }).on("line", (line) => {
        lines.push(`${member.name} ${line}\n`);
        hear(member, line);
      });
    }
    exits[place] = new Promise((resolve) => {
      child.on("close", async (code, signal) => {
        appendFileSync(join(dir, `${machine}.log`), lines.join(""));
        await findStrays(member, member.name);
        resolve();
        if (isStopping) return;
        if (member.state === "killed") return launch(role, place, life + 1);
        onCrash(`${member.name} exited by itself (${signal ?? code}):\n${lines.slice(-20).join("")}`);
      });
    });
  }

  function hear(member: Member, line: string): void {
    if (member.state === "starting" && line.startsWith("Ridealong is running")) {
      member.url = /running at (\S+),/.exec(line)?.[1];
      member.state = "ready";
    }
    if (line.endsWith('"msg":"claimed the run"}')) {
      const { time, runId } = JSON.parse(line);
      const claim = { at: new Date(time).getTime(), process: member.name, runId };
      claims.push(claim);
      onClaim(claim);
    }
  }

  /** They are ended here, so that each is counted once and none outlives the trial. */
  async function findStrays({ dataDir }: Member, outlived: string): Promise<void> {
    if (await waitFor(() => sandboxedIn(dataDir).length === 0, LINGERING_MS)) return;
    for (const stray of sandboxedIn(dataDir)) {
      strays.push(`${stray.name} (${stray.pid}) outlived ${outlived}`);
      if (stateOf(stray) !== "gone") process.kill(stray.pid, "SIGKILL");
    }
  }

  function kill(member: Member): void {
    member.state = "killed";
    member.child.kill("SIGKILL");
  }

  for (const [place, role] of roles.entries()) launch(role, place, 1);
  return {
    members,
    claims,
    kill,
    freeze(member) {
      member.state = "frozen";
      member.child.kill("SIGSTOP");
      return () => {
        member.state = "ready";
        member.child.kill("SIGCONT");
      };
    },
    async strays() {
      for (const member of members) await findStrays(member, `every run on ${member.name}`);
      return strays;
    },
    async stop() {
      isStopping = true;
      members.forEach(kill);
      await Promise.all(exits);
    },
  };
}

export function readyMembers({ members }: Fleet): Member[] {
  return members.filter(({ state }) => state === "ready");
}
