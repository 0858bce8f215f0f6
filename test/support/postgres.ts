import { execFile, spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import {
  chownSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import pg from "pg";
import { freePort, unprivilegedUser } from "./programs.ts";

const DEBIAN_VERSIONS = "/usr/lib/postgresql";

interface Cluster {
  /** The superuser's way in, to the database `postgres`. */
  url: string;
  /** Returns the address of a new, empty database. */
  createDatabase(): Promise<string>;
  /** `immediate` is a crash: there is no checkpoint, and the next start replays the log. */
  restart(options?: { mode?: "fast" | "immediate"; whileDown?: () => unknown }): Promise<void>;
  /** Also removes its files. */
  stop(): Promise<void>;
}

interface ClusterOptions {
  fsync?: boolean;
  /** With these it takes only TLS, as hosted ones do. */
  tls?: { key: string; cert: string };
}

/** A private PostgreSQL on a free loopback port. It sorts text for English, as most real ones do. */
export async function startCluster({ fsync = true, tls }: ClusterOptions = {}): Promise<Cluster> {
  const programs = findPrograms();
  const owner = unprivilegedUser();
  const folder = mkdtempSync(join(tmpdir(), "ridealong-postgres-"));
  if (owner) chownSync(folder, owner.uid, owner.gid);
  const options = { cwd: folder, env: { PATH: process.env.PATH, LC_ALL: "C" }, ...owner };
  const run = (program: string, ...args: string[]) =>
    promisify(execFile)(join(programs, program), ["--pgdata=data", ...args], options);

  // PostgreSQL detaches itself, so it would outlive a run that is interrupted.
  function remove(): void {
    process.off("exit", remove);
    spawnSync(join(programs, "pg_ctl"), ["--pgdata=data", "stop", "--mode=immediate"], options);
    rmSync(folder, { recursive: true, force: true });
  }
  process.on("exit", remove);

  const password = randomBytes(16).toString("hex");
  writeFileSync(join(folder, "password"), password, { mode: 0o644 });
  await run(
    "initdb",
    // Checking a password against a SCRAM hash is slow by design, and the tests connect thousands of times.
    ...["--username=ridealong", "--pwfile=password", "--auth=md5", "--no-sync"],
    ...["--encoding=UTF8", "--locale=C", "--locale-provider=icu", "--icu-locale=en-US"],
  );

  if (tls) {
    const files = {
      "server.key": tls.key,
      "server.crt": tls.cert,
      "pg_hba.conf": "hostssl all all all md5\n",
    };
    for (const [name, content] of Object.entries(files)) {
      writeFileSync(join(folder, "data", name), content, { mode: 0o600 });
      if (owner) chownSync(join(folder, "data", name), owner.uid, owner.gid);
    }
  }

  const port = await freePort();
  const settings = [
    `port=${port}`,
    "listen_addresses=127.0.0.1",
    "unix_socket_directories=",
    "max_connections=300",
    `ssl=${tls ? "on" : "off"}`,
    ...(fsync ? [] : ["fsync=off", "full_page_writes=off", "wal_level=minimal", "max_wal_senders=0"]),
  ];
  const start = () =>
    run("pg_ctl", "start", "--log=log", "-o", settings.map((setting) => `-c ${setting}`).join(" ")).catch(
      () => {
        throw new Error(`PostgreSQL did not start:\n${readFileSync(join(folder, "log"), "utf8")}`);
      },
    );
  await start();

  const url = `postgres://ridealong:${password}@127.0.0.1:${port}/postgres`;
  return {
    url,
    createDatabase: () => createDatabase(url),
    async restart({ mode = "fast", whileDown } = {}) {
      await run("pg_ctl", "stop", `--mode=${mode}`);
      try {
        await whileDown?.();
      } finally {
        await start();
      }
    },
    stop: async () => remove(),
  };
}

/** `options` are those of `create database`. Returns its address. */
export async function createDatabase(clusterUrl: string, options = ""): Promise<string> {
  const name = `ridealong_${randomBytes(6).toString("hex")}`;
  await query(clusterUrl, `create database ${name} ${options}`);
  return new URL(name, clusterUrl).href;
}

export function nameOf(databaseUrl: string): string {
  return new URL(databaseUrl).pathname.slice(1);
}

/** One statement, on a connection of its own. */
export async function query(url: string, text: string, values?: unknown[]) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

export async function runProgram(name: "pg_dump" | "pg_restore", ...args: string[]): Promise<void> {
  await promisify(execFile)(join(findPrograms(name), name), args);
}

function findPrograms(program = "initdb"): string {
  const versions = existsSync(DEBIAN_VERSIONS) ? readdirSync(DEBIAN_VERSIONS) : [];
  const folder = [
    ...(process.env.PATH ?? "").split(delimiter),
    ...versions.sort((a, b) => Number(b) - Number(a)).map((version) => join(DEBIAN_VERSIONS, version, "bin")),
  ].find((candidate) => existsSync(join(candidate, program)));
  if (!folder) throw new Error(`This needs PostgreSQL 15 or later. Install it, and put ${program} on PATH.`);
  return folder;
}
