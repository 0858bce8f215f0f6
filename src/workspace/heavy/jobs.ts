import { findingsInText } from "../../guard/inspect-change.ts";
import { maskContent } from "../../guard/secrets.ts";
import { diffContents, renderDiff } from "../diff.ts";
import { editText, replaceText } from "../edit/rewrite.ts";
import { showFile } from "../page.ts";

/**
 * The work whose time grows with a file. Each is a pure function of plain data, so any thread can do it.
 * A Buffer may be an argument or the result, but not lie inside one.
 */
export const JOBS = {
  showFile,
  replaceText,
  editText,
  diffContents,
  findingsInText,
  maskContent,
  /** As JSON, since copying a long diff's lines between threads would take as long as making them. */
  diffAsJson: (...args: Parameters<typeof renderDiff>): string => JSON.stringify(renderDiff(...args)),
};

export type Jobs = typeof JOBS;

export function perform(name: keyof Jobs, args: unknown[]): unknown {
  return Reflect.apply(JOBS[name], undefined, args);
}

/** A Buffer comes out of another thread as a bare Uint8Array. */
export function revive(value: unknown): unknown {
  return value instanceof Uint8Array ? Buffer.from(value.buffer, value.byteOffset, value.length) : value;
}
