import { z } from "zod";
import type { ReviewComment } from "./forge.ts";

/** Forges write times with any offset and precision. In one form, they compare as text. */
export const Time = z.iso.datetime({ offset: true }).transform((time) => new Date(time).toISOString());

/** Forges say "nothing" with null, an empty text, or by leaving the field out. */
export const OptionalText = z
  .string()
  .nullish()
  .transform((text) => text || undefined);

/** A line that was removed has a number on the old side only. No number at all means the whole file. */
export function placeOf(
  path: string,
  newLine: number | null | undefined,
  oldLine: number | null | undefined,
): ReviewComment["place"] {
  return { path, line: newLine || oldLine || undefined, removed: !newLine && Boolean(oldLine) };
}
