import { Readable } from "node:stream";
import { z } from "zod";
import { clipWithCount, NOTE_CHARS, numbered } from "../../workspace/output.ts";
import { assertPattern, ripgrep } from "../../workspace/search/ripgrep.ts";
import { splitLines } from "../../workspace/text.ts";
import { defineTool } from "./tool.ts";

const PAGE_LINES = 200;
const PAGE_CHARS = 16_000;
const MOST_MATCHES = 1_000;

export const readOutput = defineTool({
  name: "read_output",
  description: "Reads or searches the whole of an output that a result left partly out.",
  effect: "reads",
  input: z.object({
    id: z.string(),
    pattern: z.string().optional().describe("RE2. Shows only the lines that match."),
    context: z.int().min(0).max(100).optional().describe("Lines to show around each match."),
    offset: z.int().min(1).optional().describe("The first line, from 1."),
    limit: z.int().min(1).optional(),
  }),
  async run({ id, pattern, context = 0, offset = 1, limit = PAGE_LINES }, { agent, room }) {
    const lines = splitLines((await agent.project.readOutput(id)).toString()).slice(offset - 1);
    const wanted =
      pattern === undefined ? lines.keys() : await linesAround(pattern, lines, context, agent.signal);

    const shown: string[] = [];
    let chars = 0;
    for (const index of wanted) {
      const line = numbered(offset + index, clipWithCount(lines[index] ?? ""));
      chars += line.length + 1;
      if (
        shown.length === Math.min(limit, MOST_MATCHES) ||
        (chars > Math.min(PAGE_CHARS, room - NOTE_CHARS) && shown.length > 0)
      )
        return { text: [...shown, `[There is more. Read on with offset ${offset + index}.]`].join("\n") };
      shown.push(line);
    }
    return {
      text: shown.join("\n") || `[No line ${pattern ? "matches" : "is left"} from line ${offset} on.]`,
    };
  },
});

/** The indexes of the lines that match, and of their neighbours, in order. */
async function linesAround(
  pattern: string,
  lines: string[],
  context: number,
  signal: AbortSignal,
): Promise<Set<number>> {
  assertPattern(pattern);
  const input = Readable.from([Buffer.from(lines.join("\n"))]);
  const { hits } = await ripgrep(pattern, input, { maxHits: MOST_MATCHES + 1, signal });
  const wanted = new Set<number>();
  let [end, next] = [0, 0];
  for (const [index, line] of lines.entries()) {
    end += Buffer.byteLength(line) + 1;
    if ((hits[next]?.start ?? Infinity) < end) {
      next++;
      const last = Math.min(index + context, lines.length - 1);
      for (let near = Math.max(index - context, 0); near <= last; near++) wanted.add(near);
    }
  }
  return wanted;
}
