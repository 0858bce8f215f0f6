export interface Figure {
  measure: string;
  /** Milliseconds, one for each sample. */
  samples: number[];
  /** The most that the median may be. */
  targetMs?: number;
}

export function percentile(samples: readonly number[], share: number): number {
  return samples.toSorted((a, b) => a - b)[Math.floor((samples.length - 1) * share)] ?? Number.NaN;
}

export async function time(count: number, work: (round: number) => unknown): Promise<number[]> {
  const samples: number[] = [];
  for (let round = 0; round < count; round++) {
    const start = performance.now();
    await work(round);
    samples.push(performance.now() - start);
  }
  return samples;
}

/** A row of a Markdown table, ready for docs/performance.md. */
export function rowOf({ measure, samples, targetMs }: Figure): string {
  const [median, p95] = [percentile(samples, 0.5), percentile(samples, 0.95)];
  const target = targetMs === undefined ? "" : `${targetMs} ms, ${median <= targetMs ? "met" : "**missed**"}`;
  return `| ${measure} | ${median.toFixed(1)} ms | ${samples.length > 10 ? `${p95.toFixed(1)} ms` : ""} | ${samples.length} | ${target} |`;
}
