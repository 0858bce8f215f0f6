import type { AgentKind } from "../../protocol/settings.ts";
import { claudeCode } from "./claude-code.ts";
import { codex } from "./codex.ts";
import { custom } from "./custom.ts";
import type { Kind } from "./kind.ts";
import { opencode } from "./opencode.ts";

export const KINDS: Record<AgentKind, Kind> = { "claude-code": claudeCode, codex, opencode, custom };
