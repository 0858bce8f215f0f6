import { existsSync, readFileSync, statfsSync } from "node:fs";

const MEMORY_FOLDER = "/dev/shm";
const ROOM_BYTES = 2 * 1024 ** 3;

/** Test processes end before optimising has paid off, except in their hottest loops. Later Nodes lack this flag. */
const OPTIMISE_LATE = process.versions.node.startsWith("20.") ? ["--interrupt-budget=1000000"] : [];

export const NODE_FLAGS = [
  ...OPTIMISE_LATE,
  "--no-wasm-tier-up",
  "--no-wasm-dynamic-tiering",
  // A run starts a dozen programs, and each start takes longer the more memory this process holds.
  "--heap-growing-percent=50",
];

/** For tests with no browser and no outside agent. With the threshold fixed, glibc gives large buffers back. */
export const LIGHT_ENV = { ...tempInMemory(), MALLOC_MMAP_THRESHOLD_: "262144" };

/** Puts temporary folders in memory, if there is room there and programs such as git's hooks may run from it. */
function tempInMemory(): { TMPDIR?: string } {
  if (!existsSync("/proc/mounts")) return {};
  const mount = readFileSync("/proc/mounts", "utf8")
    .split("\n")
    .findLast((line) => line.includes(` ${MEMORY_FOLDER} tmpfs `));
  if (!mount || mount.includes("noexec")) return {};
  const { bavail, bsize } = statfsSync(MEMORY_FOLDER);
  return bavail * bsize > ROOM_BYTES ? { TMPDIR: MEMORY_FOLDER } : {};
}
