export interface Row {
  measure: string;
  result: string;
  /** Without `isMet`, there was nothing to compare with. */
  target?: { text: string; isMet?: boolean };
}

/** Fewer samples than this say nothing about the slowest twentieth. */
const SAMPLES_FOR_P95 = 20;

export function percentile(samples: readonly number[], share: number): number {
  const value = samples.toSorted((a, b) => a - b)[Math.ceil(samples.length * share) - 1];
  if (value === undefined) throw new Error("Nothing was measured.");
  return value;
}

export function median(samples: readonly number[]): number {
  return percentile(samples, 0.5);
}

/** Milliseconds, for each round. */
export async function time(count: number, work: (round: number) => unknown): Promise<number[]> {
  const samples: number[] = [];
  for (let round = 0; round < count; round++) {
    const start = performance.now();
    await work(round);
    samples.push(performance.now() - start);
  }
  return samples;
}

export function amount(value: number, unit: string): string {
  const maximumFractionDigits = Math.abs(value) < 1 ? 2 : Math.abs(value) < 100 ? 1 : 0;
  return `${value.toLocaleString("en", { maximumFractionDigits })} ${unit}`;
}

export function atMost(value: number, limit: number, unit: string): Row["target"] {
  return { text: `at most ${amount(limit, unit)}`, isMet: value <= limit };
}

/** One figure, and the most that it may be. */
export function figure(measure: string, value: number, unit: string, limit?: number): Row {
  return { measure, result: amount(value, unit), target: limit ? atMost(value, limit, unit) : undefined };
}

/** Samples in milliseconds, and the most that their median may be. */
export function timing(measure: string, samples: readonly number[], limitMs?: number): Row {
  const row = figure(measure, median(samples), "ms", limitMs);
  if (samples.length === 1) return row;
  const tail = samples.length >= SAMPLES_FOR_P95 ? `, p95 ${amount(percentile(samples, 0.95), "ms")}` : "";
  return { ...row, result: `${row.result} (median of ${samples.length.toLocaleString("en")}${tail})` };
}

/** Markdown, ready for docs/performance.md. */
export function tableOf(rows: readonly Row[]): string {
  const lines = rows.map(({ measure, result, target }) => {
    const verdict = target?.isMet === undefined ? "not compared" : target.isMet ? "met" : "**missed**";
    const cells = [measure, result, target?.text ?? "", target ? verdict : ""];
    return `| ${cells.map((cell) => cell.replaceAll("|", "\\|").replace(/\s+/g, " ")).join(" | ")} |`;
  });
  return ["| Measure | Result | Target | Verdict |", "|---|---|---|---|", ...lines].join("\n");
}
