import { existsSync } from "node:fs";
import type { ProviderKind, ReasoningEffort } from "../../protocol/models.ts";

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
  /** Points it at Ridealong, and switches off its prompts, its side calls and whatever the repository would have it run. */
  launch(wiring: Wiring): Launch;
}

interface Wiring {
  /** Ends in /v1. */
  modelUrl: string;
  /** A POST here has the folder's changes reviewed at once. */
  checkpointUrl: string;
  /** For both. */
  token: string;
  folder: string;
  provider: ProviderKind;
  model: string;
  reasoningEffort?: ReasoningEffort;
  maxOutputTokens?: number;
  contextTokens?: number;
}

export interface Launch {
  env: Record<string, string>;
  /** By their paths in its home. */
  files?: Record<string, string>;
  /** The session's mode in which it asks for no permission. */
  mode?: string;
  /** Goes with each request for a session. */
  meta?: Record<string, unknown>;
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
