import { buffer } from "node:stream/consumers";
import { InvalidArgumentError } from "commander";

export function parsePort(given: string): number {
  if (/^\d{1,5}$/.test(given) && Number(given) <= 65_535) return Number(given);
  throw new InvalidArgumentError("A port is a whole number from 0 to 65535.");
}

export function parseCount(given: string): number {
  if (/^[1-9]\d{0,8}$/.test(given)) return Number(given);
  throw new InvalidArgumentError("Give a whole number, from 1.");
}

/** `-` stands for standard input. */
export async function readText(given: string): Promise<string> {
  return given === "-" ? (await readInput()).toString() : given;
}

export function readInput(): Promise<Buffer> {
  if (process.stdin.isTTY) process.stderr.write("Type the text, then press Ctrl-D on an empty line.\n");
  return buffer(process.stdin);
}
