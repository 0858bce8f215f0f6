import { accessSync, constants, existsSync, statfsSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { failed, passed, type Verdict, warning } from "./finding.ts";

const MB = 1024 * 1024;
const FULL_BYTES = 100 * MB;
const LOW_BYTES = 1024 * MB;

export function examineDataFolder(dataDir: string): Verdict {
  const nearest = nearestExisting(dataDir);
  const elsewhere = "choose another folder with --data-dir";
  if (!statSync(nearest).isDirectory())
    return failed(`${nearest} is not a folder. Move it, or ${elsewhere}.`);
  if (!isWritable(nearest)) {
    return failed(`You cannot write to ${nearest}. Run this as the server's user, or ${elsewhere}.`);
  }
  if (nearest !== dataDir) return passed(`${dataDir} will be made when the server first starts.`);
  if (statSync(dataDir).mode & 0o077) {
    return warning(`${dataDir} is open to other users of this machine. Close it with \`chmod 700\`.`);
  }
  return passed(dataDir);
}

export function freeBytesAt(path: string): number {
  const { bavail, bsize } = statfsSync(nearestExisting(path));
  return bavail * bsize;
}

export function judgeFreeSpace(bytes: number): Verdict {
  if (bytes >= LOW_BYTES) return passed(`${Math.floor(bytes / 1024 / MB)} GB free`);
  const message = `Only ${Math.floor(bytes / MB)} MB is free for the data folder. Free some space, or set RIDEALONG_KEEP_CONTENTS_DAYS so that old runs shrink.`;
  return bytes < FULL_BYTES ? failed(message) : warning(message);
}

function nearestExisting(path: string): string {
  return existsSync(path) ? path : nearestExisting(dirname(path));
}

function isWritable(folder: string): boolean {
  try {
    accessSync(folder, constants.R_OK | constants.W_OK | constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
