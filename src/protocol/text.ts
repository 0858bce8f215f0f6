import { z } from "zod";

/** Text that a person or the agent must really write, within a stated limit. */
export function requiredText(limit: number): z.ZodString {
  return optionalText(limit).min(1, "must not be empty");
}

export function optionalText(limit: number): z.ZodString {
  return z
    .string()
    .trim()
    .max(limit, `is over the limit of ${limit.toLocaleString("en")} characters; shorten it`);
}

export const Name = requiredText(100).regex(/^\P{Cc}*$/u, "must be one line of text");

/** One sentence for each field at fault, such as "steps.0.title: must not be empty". */
export function describeIssues(error: z.ZodError): string {
  return error.issues
    .slice(0, 10)
    .map(({ path, message }) => (path.length > 0 ? `${path.join(".")}: ${message}` : message))
    .join("; ");
}
