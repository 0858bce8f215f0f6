import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, rmdir, stat, writeFile } from "node:fs/promises";
import { join, relative } from "node:path";
import type { Caps, Excess } from "./caps.ts";

const CONTROLLERS = ["memory", "pids"] as const;
/** The kernel counts threads, so its limit is a ceiling above the count of processes. */
const THREADS_PER_PROCESS = 16;
const OURS = /^ridealong-(\d+)-/;

/** One of the server's own control groups, and what a child of it can limit. It is never changed itself. */
export interface Parent {
  dir: string;
  version: 1 | 2;
  controllers: (typeof CONTROLLERS)[number][];
}

/** The kernel's limits on one command. */
export interface Group {
  limitsMemory: boolean;
  /** The cap that the kernel has had to enforce, if any. */
  excess(): Promise<Excess | undefined>;
  /** For when its processes have ended. */
  remove(): Promise<void>;
}

/**
 * The groups that were delegated to this user, by making it their owner. Root owns every group, whoever
 * manages it, so root has none. What a killed server left in them is removed. In version 2 a group must already
 * pass a controller on, which the kernel seldom allows while the group holds a process, so expect sampling there.
 */
export async function delegatedGroups(uid = process.getuid?.(), self = "/proc/self"): Promise<Parent[]> {
  if (!uid) return [];
  const mounts = (await textOf(join(self, "mountinfo"))).split("\n").map((line) => line.split(" "));
  const parents: Parent[] = [];
  for (const [, names = "", path = ""] of (await textOf(join(self, "cgroup"))).matchAll(
    /^\d+:(.*?):(.*)$/gm,
  )) {
    const version = names ? 1 : 2;
    const [, , , root, point] =
      mounts.find((fields) =>
        names ? fields.at(-3) === "cgroup" && fields.at(-1)?.includes(names) : fields.at(-3) === "cgroup2",
      ) ?? [];
    if (!root || !point || relative(root, path).startsWith("..")) continue;
    const dir = join(point, relative(root, path));
    const offered = (names || (await textOf(join(dir, "cgroup.subtree_control")))).split(/[,\s]/);
    const controllers = CONTROLLERS.filter((name) => offered.includes(name));
    if (controllers.length === 0 || (await stat(dir).catch(() => undefined))?.uid !== uid) continue;
    parents.push({ dir, version, controllers });
    for (const name of await readdir(dir).catch(() => [])) {
      const server = OURS.exec(name)?.[1];
      if (server && !existsSync(`/proc/${server}`)) await removeGroup(join(dir, name));
    }
  }
  return parents;
}

/** Puts a process in a new child of each parent. Whatever the kernel refuses is left to sampling. */
export async function enclose(pid: number, parents: readonly Parent[], caps: Caps): Promise<Group> {
  const joined: Parent[] = [];
  for (const parent of parents) {
    const child = { ...parent, dir: join(parent.dir, `ridealong-${process.pid}-${randomUUID()}`) };
    try {
      await mkdir(child.dir);
      await limit(child, caps);
      await writeFile(join(child.dir, "cgroup.procs"), String(pid));
      joined.push(child);
    } catch {
      await removeGroup(child.dir);
    }
  }
  return {
    limitsMemory: joined.some(({ controllers }) => controllers.includes("memory")),
    async excess() {
      for (const { dir, version } of joined) {
        const memory = await textOf(join(dir, version === 1 ? "memory.oom_control" : "memory.events"));
        if (/^oom_kill [1-9]/m.test(memory)) return "memoryMb";
        if (/^max [1-9]/m.test(await textOf(join(dir, "pids.events")))) return "processes";
      }
      return undefined;
    },
    async remove() {
      await Promise.all(joined.map(({ dir }) => removeGroup(dir)));
    },
  };
}

async function limit({ dir, version, controllers }: Parent, caps: Caps): Promise<void> {
  const set = (name: string, value: number): Promise<void> => writeFile(join(dir, name), String(value));
  if (controllers.includes("pids")) await set("pids.max", caps.processes * THREADS_PER_PROCESS);
  if (!controllers.includes("memory")) return;
  const bytes = caps.memoryMb * 2 ** 20;
  await set(version === 1 ? "memory.limit_in_bytes" : "memory.max", bytes);
  // Not every kernel accounts for swap.
  await (version === 1 ? set("memory.memsw.limit_in_bytes", bytes) : set("memory.swap.max", 0)).catch(
    () => {},
  );
}

/** The kernel refuses while a process is in it. */
function removeGroup(dir: string): Promise<void> {
  return rmdir(dir).catch(() => {});
}

function textOf(path: string): Promise<string> {
  return readFile(path, "utf8").catch(() => "");
}
