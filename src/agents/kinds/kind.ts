import { existsSync } from "node:fs";
import type { ProviderKind } from "../../protocol/models.ts";

/** All that differs between outside agents. */
export interface Kind {
  title: string;
  speaks: ProviderKind[];
  /** What makes its program speak ACP, unless an admin gives other arguments. */
  args: string[];
  /** The least major version, where its program is a script for Node. */
  node?: number;
  termsUrl?: string;
  /** Without one, an admin must name the command. */
  release?: Release;
}

/** What is installed from npm. No package's scripts are run. */
export interface Release {
  package: string;
  version: string;
  /** The program, inside `package`. */
  bin: string;
  /** What the package leaves optional or to a range. npm would drop an optional binary that fails to download. */
  pins?: Record<string, string>;
  megabytes: number;
}

/** How the name of a package with a binary ends, where Linux has another C library. */
export const MUSL = existsSync("/etc/alpine-release") ? "-musl" : "";
