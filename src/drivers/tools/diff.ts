import { z } from "zod";
import { type FileHistory, filesOf } from "../../protocol/run/changes.ts";
import type { Files } from "../../review/work.ts";
import { compute } from "../../workspace/jobs.ts";
import { fitLines, showPath } from "../../workspace/output.ts";
import { isWithin, normalisePath } from "../../workspace/paths.ts";
import { defineTool, openFiles } from "./tool.ts";

export const showDiff = defineTool({
  name: "show_diff",
  description: "Shows all that this run has changed, or what it changed under one path, as a diff.",
  effect: "reads",
  input: z.object({
    path: z.string().optional(),
    offset: z.int().min(0).optional().describe("The diff's first line to show, from 1"),
  }),
  async run({ path = "", offset }, context) {
    const files = openFiles(context);
    const [root, skipped] = [normalisePath(path), (offset || 1) - 1];
    const changed = filesOf(context.state.writes).filter(({ status, path, from = path }) => {
      const isChanged = status !== "unchanged" && status !== "blocked";
      const paths = [path, from];
      return (
        isChanged &&
        paths.some((each) => isWithin(root, each)) &&
        !paths.some((each) => files.guard.isHidden(each))
      );
    });
    if (changed.length === 0) return { text: `This run has changed nothing${root && ` in ${root}`}.` };

    // The list comes first, so that even the first page names every file.
    let lines = changed.map(heading);
    for (const file of changed) lines = lines.concat("", await diffOf(file, files));
    const shown = fitLines(lines.slice(skipped), context.room);
    const last = skipped + shown.length;
    if (shown.length === 0) shown.push(`[The diff ends at line ${lines.length}.]`);
    if (last < lines.length)
      shown.push(
        `[Lines ${skipped + 1} to ${last} of ${lines.length}. Read on with offset ${last + 1}, or give a path.]`,
      );
    return { text: shown.join("\n") };
  },
});

function heading({ path, from, status, before, after, additions, deletions }: FileHistory): string {
  const mode = after && after.mode !== (before?.mode ?? "100644") ? `, mode ${after.mode}` : "";
  return `${showPath(path)}: ${status}${from ? ` from ${showPath(from)}` : ""}${mode}, +${additions} -${deletions}`;
}

async function diffOf({ path, from = path, before, after }: FileHistory, files: Files): Promise<string[]> {
  const [old, now] = [await files.readContent(before), await files.readContent(after)];
  const hunks = await compute("unifiedDiff", old?.bytes ?? null, now?.bytes ?? null);
  const names = [`--- ${old ? showPath(from) : "/dev/null"}`, `+++ ${now ? showPath(path) : "/dev/null"}`];
  return hunks ? names.concat(hunks.split("\n")) : names;
}
