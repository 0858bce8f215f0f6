import { writeFile } from "node:fs/promises";
import { join, posix } from "node:path";
import type { Caps } from "./caps.ts";
import type { Parent } from "./control-group.ts";
import type { Copy } from "./copies.ts";
import type { SystemView } from "./system-view.ts";

/** The same for set-up and for every check, since installed packages remember where they are. */
export const REPOSITORY = "/check/repository";
const HOME = "/check/home";
/** The only writable places that live in memory. */
export const MEMORY_FOLDERS = ["/tmp", "/dev/shm"];

export const INFO_FD = 3;
export const READY_FD = 4;
/** What a command that is talked to reads and writes, and where it is handed what no list of processes may show. */
export const TALK_FDS = { input: 5, output: 6, secrets: 7 };

export const WALLS = [
  ...["--unshare-all", "--unshare-user", "--disable-userns", "--cap-drop", "ALL"],
  ...["--uid", "1000", "--gid", "1000", "--hostname", "check", "--new-session", "--die-with-parent"],
];

const THREADS = 8_192;

const ETC_FILES = {
  passwd: `check:x:1000:1000::${HOME}:/bin/sh\n`,
  group: "check:x:1000:\n",
  hosts: "127.0.0.1 localhost check\n::1 localhost\n",
  "nsswitch.conf": "passwd: files\ngroup: files\nhosts: files dns\n",
};

/** As few as on a CI machine: tests notice more, such as NO_COLOR. */
const VARIABLES = { HOME, USER: "check", LANG: "C.UTF-8", TERM: "dumb", CI: "true" };

/**
 * The sandbox's first process. It reports that the walls are up, and waits until the server is watching.
 * When it ends, the kernel ends every other process inside. Bash calls the limit on threads -u, dash -p.
 */
const LAUNCHER = `
ulimit -c 0
{ ulimit -u ${THREADS} || ulimit -p ${THREADS}; } 2>/dev/null
echo >&${READY_FD}
read -r _ || exit
exec </dev/null ${READY_FD}>&-
eval "$2"
/bin/sh -c "$1"
exit $?`;

export interface Bubblewrap {
  program: string;
  system: SystemView;
  /** Where the kernel can be asked to limit a command. */
  groups?: Parent[];
}

export interface Command {
  /** For `/bin/sh`. */
  text: string;
  copy: Copy;
  /** Arguments for bubblewrap that add to the copy. */
  mounts?: string[];
  /** Files and folders of this machine to show, read-only, and those of them that go last on PATH. */
  extras?: { visible: readonly string[]; path: readonly string[] };
  /** The repository cannot be written to. The home can. */
  isReadOnly?: boolean;
  folder?: string;
  caps: Caps;
  /** Variables beside the few that are always set, which they override. */
  env?: Record<string, string>;
  /** Without it there is none. */
  network?: Network;
}

export interface Network {
  /** For bubblewrap. */
  arguments: string[];
  /** Shell that runs in the sandbox first. What it exports reaches the command, and what it starts ends with it. */
  prelude?: string;
}

export async function prepareArguments({ system }: Bubblewrap, command: Command): Promise<string[]> {
  const { text, copy, mounts = [], folder = "", caps, env, network, extras, isReadOnly } = command;
  const path = [system.path, ...(extras?.path ?? [])].join(":");
  await Promise.all(Object.entries(ETC_FILES).map(([name, lines]) => writeFile(join(copy.dir, name), lines)));
  // A backstop, set above the cap so that a command is stopped with the reason and not with a full disk.
  const memoryFolderBytes = String(2 * caps.memoryMb * 2 ** 20);
  return [
    ...WALLS,
    ...["--as-pid-1", "--info-fd", String(INFO_FD)],
    ...["--proc", "/proc", "--dev", "/dev"],
    ...MEMORY_FOLDERS.flatMap((folder) => ["--size", memoryFolderBytes, "--tmpfs", folder]),
    ...system.mounts,
    ...(extras?.visible ?? []).flatMap((shown) => ["--ro-bind", shown, shown]),
    ...system.seals,
    ...Object.keys(ETC_FILES).flatMap((name) => ["--ro-bind", join(copy.dir, name), `/etc/${name}`]),
    ...[
      isReadOnly ? "--ro-bind" : "--bind",
      copy.repository,
      REPOSITORY,
      "--bind",
      copy.home,
      HOME,
      ...mounts,
    ],
    ...Object.entries({ ...VARIABLES, PATH: path, ...env }).flatMap((variable) => ["--setenv", ...variable]),
    ...(network?.arguments ?? []),
    // /proc too: under a server that runs as root, the kernel's settings ask for no capability.
    ...["/proc", "/dev", "/"].flatMap((sealed) => ["--remount-ro", sealed]),
    ...[
      "--chdir",
      posix.join(REPOSITORY, folder),
      "--",
      "/bin/sh",
      "-c",
      LAUNCHER,
      "launcher",
      text,
      network?.prelude ?? "",
    ],
  ];
}
