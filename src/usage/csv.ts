import type { Run } from "../protocol/api/run.ts";
import { keptRuns } from "../store/removals.ts";
import type { Reader } from "../store/store.ts";
import { NANOS_PER_USD } from "./ledger.ts";
import type { Period } from "./period.ts";
import { isFirstDay, type Line, linesOf } from "./report.ts";

/** Without it, Excel reads the file in the machine's own code page. */
const BYTE_ORDER_MARK = "\uFEFF";
const TITLES_AT_ONCE = 500;

/** Where a spreadsheet may take a formula to begin. In much of Europe it splits at ";", even inside these quotes. */
const BEFORE_FORMULA = /(?<=^|[;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])/g;

type Cell = string | number | null;

const COLUMNS: Record<string, (line: Line, title: string | null) => Cell> = {
  day: ({ day }) => day,
  run_id: ({ id }) => id,
  title: (_, title) => title,
  person: ({ person_name }) => person_name,
  profile: ({ profile_name }) => profile_name,
  model: ({ model }) => model,
  runs: (line) => (isFirstDay(line) ? 1 : 0),
  cost_usd: ({ nano_usd, unpriced_tokens }) =>
    nano_usd === 0 && unpriced_tokens > 0 ? null : nano_usd / NANOS_PER_USD,
  tokens: ({ tokens }) => tokens,
  unpriced_tokens: ({ unpriced_tokens }) => unpriced_tokens,
  comments: (line) => (isFirstDay(line) ? line.comments : 0),
  comments_addressed: (line) => (isFirstDay(line) ? line.addressed : 0),
  pull_request: ({ pull_request }) => pull_request,
};

/** A row for each run on each day, so that every column of numbers adds up. */
export async function usageCsv(reader: Reader, projectId: string, period: Period): Promise<string> {
  const lines = await linesOf(reader, projectId, period);
  const titles = await titlesOf(reader, [...new Set(lines.map(({ id }) => id))]);
  const rows = lines.map((line) =>
    Object.values(COLUMNS).map((read) => field(read(line, titles.get(line.id) ?? null))),
  );
  return BYTE_ORDER_MARK + [Object.keys(COLUMNS), ...rows].map((row) => `${row.join(",")}\r\n`).join("");
}

/** A title is not in the ledger, because it must go when its run is deleted. */
async function titlesOf({ db }: Reader, runIds: string[]): Promise<Map<string, string>> {
  const titles = new Map<string, string>();
  while (runIds.length > 0) {
    const some = runIds.splice(0, TITLES_AT_ONCE);
    const rows = await db.selectFrom("runs").select("view").where("id", "in", some).where(keptRuns).execute();
    for (const { id, title } of rows.map(({ view }): Run => JSON.parse(view))) titles.set(id, title);
  }
  return titles;
}

function field(cell: Cell): string {
  if (typeof cell === "number")
    return Number.isInteger(cell) ? String(cell) : cell.toFixed(9).replace(/0+$/, "");
  return cell === null ? "" : `"${cell.replace(BEFORE_FORMULA, "'").replaceAll('"', '""')}"`;
}
