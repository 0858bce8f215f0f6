import { readdirSync, readFileSync } from "node:fs";
import { sep } from "node:path";

// What runs in a sandbox, as the kernel tells it and not as the product does.

interface Sandboxed {
  pid: number;
  name: string;
}

/** Every process that has a part of this data folder mounted, or is about to. */
export function sandboxedIn(dataDir: string): Sandboxed[] {
  // A mount is named by its path within its file system, which may be shorter than the folder's.
  const tail = `${dataDir.split(sep).slice(-3).join(sep)}${sep}`;
  return readdirSync("/proc")
    .filter((entry) => /^\d+$/.test(entry))
    .map((entry) => ({ pid: Number(entry), name: about(entry, "comm").trim() }))
    .filter(({ pid, name }) => about(pid, name === "bwrap" ? "cmdline" : "mountinfo").includes(tail));
}

export function stateOf({ pid }: Sandboxed): "running" | "frozen" | "gone" {
  const letter = /^State:\s+(\w)/m.exec(about(pid, "status"))?.[1] ?? "Z";
  return letter === "T" ? "frozen" : letter === "Z" ? "gone" : "running";
}

/** Empty once the process has ended. */
function about(pid: number | string, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "latin1");
  } catch {
    return "";
  }
}
