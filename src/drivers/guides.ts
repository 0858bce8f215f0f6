import { posix } from "node:path";
import type { Briefing } from "../protocol/architecture.ts";
import { clip } from "../protocol/clip.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** The first of these that is there is the folder's guide. */
const NAMES = ["AGENTS.md", "CLAUDE.md", "GEMINI.md"];
const ROOT_NAMES = [
  "AGENTS.md",
  "CLAUDE.md",
  ".claude/CLAUDE.md",
  ".github/copilot-instructions.md",
  "GEMINI.md",
  ".cursorrules",
  ".windsurfrules",
  ".clinerules",
];
/** Where tools keep rules of which each is for some files or some tasks. */
const RULE_FOLDERS = [
  ".claude/rules/",
  ".cursor/rules/",
  ".github/instructions/",
  ".windsurf/rules/",
  ".clinerules/",
];

const IMPORT_DEPTH = 5;
const IMPORTS_TRIED = 40;
const MOST_CHARS = 32_000;

type Reader = Pick<Workspace, "readText">;

/** Instructions for agents, with the files that they import. */
export interface Guide {
  path: string;
  text: string;
  /** What the text lacks, for people to mend. */
  gaps?: Pick<Briefing, "cutGuides" | "missedImports">;
}

export function roomForGuides(contextTokens: number): number {
  return Math.min(MOST_CHARS, Math.floor(contextTokens / 2));
}

/** A folder's guide, in about `room` characters. The root is "". */
export async function guideIn(folder: string, workspace: Reader, room: number): Promise<Guide | undefined> {
  for (const name of folder === "" ? ROOT_NAMES : NAMES) {
    const path = posix.join(folder, name);
    const text = await workspace.readText(path);
    if (text?.trim()) return withImports({ path, text }, workspace, room);
  }
  return undefined;
}

/** The guides between the root and a path, outermost first, less those that the agent has had. */
export async function guidesOnTheWayTo(
  path: string,
  workspace: Reader,
  { room, hasHad }: { room: number; hasHad(path: string): boolean },
): Promise<Guide[]> {
  const segments = posix
    .normalize(path)
    .split("/")
    .filter((segment) => segment && segment !== ".");
  const guides: Guide[] = [];
  for (let depth = 1; depth <= segments.length; depth++) {
    const folder = segments.slice(0, depth).join("/");
    if (NAMES.some((name) => hasHad(`${folder}/${name}`))) continue;
    const left = guides.reduce((chars, { text }) => chars - text.length, room);
    const guide = await guideIn(folder, workspace, left);
    if (guide) guides.push(guide);
  }
  return guides;
}

/** The repository's instruction files that no folder brings with it. */
export function otherGuides(paths: readonly string[], root: Guide | undefined): string[] {
  return paths.filter(
    (path) =>
      path !== root?.path &&
      (ROOT_NAMES.includes(path) || RULE_FOLDERS.some((folder) => path.startsWith(folder))),
  );
}

/** Each import follows once, nearest first. The workspace reads nothing that is hidden or outside the repository. */
async function withImports(guide: Guide, workspace: Reader, room: number): Promise<Guide> {
  const queue = [{ ...guide, depth: 0 }];
  const tried = new Set([guide.path]);
  const parts: string[] = [];
  const missed = new Set<string>();
  const cutGuides: string[] = [];
  let left = room;
  for (const { path, text, depth } of queue) {
    const kept = fitted({ path, text }, left);
    if (text.length > left) cutGuides.push(path);
    left -= kept.length;
    parts.push(depth === 0 ? kept : `[Imported from ${path}.]\n${kept}`);
    for (const name of importsIn(kept)) {
      const target = /^[/~]/.test(name) ? name : posix.join(posix.dirname(path), name);
      if (tried.has(target)) continue;
      const mayTry = depth < IMPORT_DEPTH && tried.size <= IMPORTS_TRIED;
      if (mayTry) tried.add(target);
      const imported = mayTry ? await workspace.readText(target) : undefined;
      if (imported !== undefined) queue.push({ path: target, text: imported, depth: depth + 1 });
      // Without a dot, it is more likely a person or a package.
      else if (name.includes(".")) missed.add(target);
    }
  }
  if (missed.size > 0) {
    const names = clip([...missed].join(", "), 500);
    parts.push(`[Not imported, being missing, hidden, outside the repository or past the limit: ${names}.]`);
  }
  const gaps = { cutGuides, missedImports: [...missed].slice(0, IMPORTS_TRIED) };
  return { path: guide.path, text: parts.join("\n\n"), gaps };
}

/** A file's text, or its first lines and where to read on. */
export function fitted({ path, text }: Guide, room: number): string {
  if (text.length <= room) return text.trim();
  const kept = text.slice(0, text.lastIndexOf("\n", room) + 1);
  return `${kept}[Cut. Read the rest of ${path} from line ${kept.split("\n").length}.]`;
}

/** Each `@path` that begins a word, outside code. */
export function importsIn(markdown: string): string[] {
  let fence: string | undefined;
  return markdown.split("\n").flatMap((line) => {
    const mark = /^\s*(`{3,}|~{3,})/.exec(line)?.[1];
    if (mark && (!fence || mark.startsWith(fence))) fence = fence ? undefined : mark;
    if (mark || fence) return [];
    const prose = line.replace(/`[^`]*`/g, "");
    return prose.match(/(?<=^[*_]{0,2}@|[\s(][*_]{0,2}@)[^\s()]{0,300}[\p{L}\p{N}]/gu) ?? [];
  });
}
