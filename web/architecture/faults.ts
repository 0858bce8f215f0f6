export interface Fault {
  line: number;
  message: string;
}

/** Reads a refusal that has one `FILE:LINE: text` on each line. Any other message gives none. */
export function faultsOf(refusal: string): Fault[] {
  return [...refusal.matchAll(/^[^:\n]+:(\d+): (.+)$/gm)].map(([, line, message = ""]) => ({
    line: Number(line),
    message,
  }));
}
