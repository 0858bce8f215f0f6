import { existsSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { messageOf } from "../protocol/problem.ts";
import { isOutage } from "../store/failures.ts";
import type { Bubblewrap } from "./bubblewrap.ts";
import { DEFAULT_CAPS } from "./caps.ts";
import { runConfined } from "./confine.ts";
import type { Copies } from "./copies.ts";
import { viewSystem } from "./system-view.ts";

const PROBE_CAPS = { ...DEFAULT_CAPS, timeoutSeconds: 20 };

export type Probe = { available: true; bubblewrap: Bubblewrap } | { available: false; reason: string };

/** Starts a sandbox just as a check would: an installed bubblewrap is often not allowed to work. */
export async function probe(serverPath: string, dataDir: string, copies: Copies): Promise<Probe> {
  if (process.platform !== "linux") {
    return off(
      "their sandbox, bubblewrap, needs Linux. Run the server on Linux, or in a Linux virtual machine.",
    );
  }
  const program = serverPath
    .split(delimiter)
    .filter(isAbsolute)
    .map((folder) => join(folder, "bwrap"))
    .find(existsSync);
  if (!program) {
    return off(
      "bubblewrap (bwrap) is not on the server's PATH. Install it, for example with `apt install bubblewrap`.",
    );
  }

  try {
    return await copies.use(async (copy) => {
      const bubblewrap = { program, system: viewSystem(serverPath, dataDir) };
      const command = { text: "true", copy, caps: PROBE_CAPS };
      const { status, output } = await runConfined(bubblewrap, command, {
        signal: new AbortController().signal,
      });
      return status === "passed" ? { available: true, bubblewrap } : cannotStart(output);
    });
  } catch (error) {
    if (isOutage(error)) throw error;
    return off(
      `the sandbox could not be prepared (${messageOf(error)}). Check ${program} and the data folder.`,
    );
  }
}

function cannotStart(output: string): Probe {
  const fix = /unknown option/i.test(output)
    ? "Install bubblewrap 0.8 or later."
    : "Let the server's user create user namespaces: on Ubuntu give bwrap an AppArmor profile, and in a container relax its seccomp, AppArmor and /proc restrictions.";
  return off(`bubblewrap cannot start here (${output.split("\n", 1)[0]}). ${fix}`);
}

function off(why: string): Probe {
  return { available: false, reason: `Checks are off: ${why}` };
}
