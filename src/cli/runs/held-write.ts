import type { Run } from "../../protocol/api/run.ts";
import type { DiffLine, FileDiff } from "../../protocol/run/diff.ts";
import type { Client } from "../client/client.ts";
import { readWrites } from "../client/log.ts";
import { actionOf } from "../run-text.ts";
import { type Line, oneLine, toned } from "../terminal/text.ts";

type HeldWrite = NonNullable<Run["heldWrite"]>;

/** A command may change hundreds of files at once. */
const FILES_SHOWN = 20;

/** What the held write would do. The run alone does not tell a deletion from an edit. */
export async function heldActionOf(client: Client, runId: string, held: HeldWrite): Promise<string> {
  const writes = await readWrites(client, runId);
  const actions = held.files.map(({ writeId, path }) => {
    const write = writes.get(writeId);
    return write ? actionOf(write, "proposed") : oneLine(path);
  });
  return actions.join(", ");
}

/** Each file's action and its diff, masked as on the page. */
export async function heldDiffOf(client: Client, runId: string, { files }: HeldWrite): Promise<Line[]> {
  const writes = await readWrites(client, runId);
  const lines: Line[] = [];
  for (const [index, { writeId, path }] of files.entries()) {
    const write = writes.get(writeId);
    lines.push(`  ${write ? actionOf(write, "proposed") : oneLine(path)}`);
    if (index >= FILES_SHOWN) continue;
    const { sections, omitted } = await client.get<FileDiff>(`/runs/${runId}/diff?writeId=${writeId}`);
    lines.push(...sections.flatMap(sectionLines));
    if (omitted)
      lines.push(
        toned("dim", `    ${omitted === "binary" ? "A binary file" : "The page has the whole diff"}`),
      );
  }
  if (files.length > FILES_SHOWN) lines.push(toned("dim", "  The page has the other files' diffs"));
  return lines;
}

function sectionLines(section: DiffLine[]): Line[] {
  const startOf = (side: "oldLine" | "newLine"): number => section.find((line) => line[side])?.[side] ?? 0;
  return [
    toned("cyan", `    @@ -${startOf("oldLine")} +${startOf("newLine")} @@`),
    ...section.map(({ kind, text }) =>
      kind === "context"
        ? `     ${text}`
        : kind === "added"
          ? toned("green", `    +${text}`)
          : toned("red", `    -${text}`),
    ),
  ];
}
