import type { ForgeKind } from "../protocol/forges.ts";
import { bitbucket } from "./bitbucket/index.ts";
import type { Kind } from "./dialect.ts";
import { gitea } from "./gitea/index.ts";
import { github } from "./github/index.ts";
import { gitlab } from "./gitlab/index.ts";

export type HostedKind = Exclude<ForgeKind, "git">;

export const KINDS: Record<HostedKind, Kind> = { github, gitlab, bitbucket, gitea };
