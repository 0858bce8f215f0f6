import { z } from "zod";
import { clip } from "./clip.ts";
import type { Message } from "./message.ts";
import { say } from "./messages.ts";

// An error quotes the names that it was sent, and so must not grow with them.
const MOST_LISTED = 10;
const NAME_CHARS = 200;

/** Text that a person or the agent must really write, within a stated limit. */
export function requiredText(limit: number): z.ZodString {
  return optionalText(limit).min(1);
}

export function optionalText(limit: number): z.ZodString {
  return z.string().trim().max(limit);
}

/** For `refine`: what is said of a value that fails. Lengths, ranges and types need no words of their own. */
export function otherwise(said: Message): { error: string; params: { said: Message } } {
  return { error: said.text, params: { said } };
}

/** Zod limits the length of a list, but not the number of a record's keys. */
export function withAtMost<Entries extends z.ZodRecord>(limit: number, record: Entries): Entries {
  return record.refine(
    (entries) => Object.keys(entries).length <= limit,
    otherwise(say("input.too_many", { limit })),
  );
}

export const Name = requiredText(100).refine(
  (name) => !/\p{Cc}/u.test(name),
  otherwise(say("input.one_line")),
);

/** Each field at fault, such as "steps.0.title: must not be empty". */
export function faultsIn(error: z.ZodError): Message {
  const faults = error.issues.slice(0, MOST_LISTED).map((issue) => {
    const fault = faultOf(issue);
    return issue.path.length > 0
      ? say("input.field", { field: clip(issue.path.join("."), NAME_CHARS), fault })
      : fault;
  });
  return say("input.invalid", { faults });
}

/** To tell a missing field from one of the wrong type, parse with `reportInput`. */
export function faultOf(issue: z.core.$ZodIssue): Message {
  switch (issue.code) {
    case "invalid_type":
      if ("input" in issue && issue.input === undefined) return say("input.missing");
      return issue.expected === "int"
        ? say("input.not_whole")
        : say("input.wrong_type", { expected: issue.expected });
    case "too_big": {
      const code = issue.origin === "string" ? "too_long" : issue.origin === "array" ? "too_many" : "too_big";
      return say(`input.${code}`, { limit: Number(issue.maximum) });
    }
    case "too_small": {
      const limit = Number(issue.minimum);
      if (issue.origin !== "string" && issue.origin !== "array")
        return say(issue.inclusive === false ? "input.not_positive" : "input.too_small", { limit });
      if (limit === 1) return say("input.empty");
      return say(issue.origin === "string" ? "input.too_short" : "input.too_few", { limit });
    }
    case "invalid_value":
      return say("input.not_one_of", { values: issue.values.map(String) });
    case "invalid_format":
      if (issue.format === "url") return say("input.not_http");
      if (issue.format === "email") return say("input.not_email");
      if (issue.format === "regex") return say("input.wrong_pattern", { pattern: issue.pattern ?? "" });
      return say("input.wrong_format", { format: issue.format });
    case "invalid_key":
      return issue.issues[0] ? faultOf(issue.issues[0]) : say("input.not_valid");
    case "invalid_union":
      return "options" in issue && issue.options
        ? say("input.not_one_of", { values: issue.options.map(String) })
        : say("input.not_valid");
    case "unrecognized_keys":
      return say("input.unknown_fields", {
        fields: issue.keys.slice(0, MOST_LISTED).map((key) => clip(key, NAME_CHARS)),
      });
    default:
      return (issue.code === "custom" && issue.params?.said) || say("input.not_valid");
  }
}
