import { Problem, type ProblemKind } from "../protocol/problem.ts";
import type { Service } from "./service.ts";

/** A forge's error reply. Forges tell their cases apart only by status and wording, so both are kept. */
export class Refusal extends Problem {
  readonly replyStatus: number;
  readonly detail: string;

  constructor(service: Service, replyStatus: number, detail: string) {
    const [kind, message] = explain(service, replyStatus);
    super(kind, detail ? `${message} ${service.name} said: ${detail}` : message);
    this.replyStatus = replyStatus;
    this.detail = detail;
  }
}

export function isRefusal(error: unknown, status: number, wording = /^/): error is Refusal {
  return error instanceof Refusal && error.replyStatus === status && wording.test(error.detail);
}

export function missingToken({ name, path, needs }: Service): string {
  return `${name} needs a token for ${path}. Add one in the project's settings, with ${needs}.`;
}

// A rejected token is "forbidden": "unauthenticated" would tell the reader that their own sign-in ended.
function explain(service: Service, status: number): [ProblemKind, string] {
  const { name, path, needs, apiUrl } = service;
  if (status >= 500 || status === 408) {
    return ["unreachable", `${name} is not working at the moment (HTTP ${status}). Try again later.`];
  }
  if (!service.authorization && [401, 403, 404].includes(status)) return ["forbidden", missingToken(service)];
  switch (status) {
    case 401:
      return [
        "forbidden",
        `${name} rejected the token, which is wrong or has expired. Replace it in the project's settings with one that has ${needs}.`,
      ];
    case 403:
      return ["forbidden", `${name} does not let the token do this in ${path}. The token needs ${needs}.`];
    case 404:
      return [
        "not_found",
        `${name} did not find ${path}, or its branch or pull request, at ${apiUrl}. A private repository looks the same to a token that cannot see it, so check both the address and the token's access.`,
      ];
    default:
      return ["invalid", `${name} refused the request for ${path} (HTTP ${status}).`];
  }
}

const MESSAGE_KEYS = ["message", "error", "error_description", "errors", "detail", "base"];

/** The sentences in an error reply. Each forge nests them differently. */
export function sentencesIn(value: unknown, depth = 0): string[] {
  if (typeof value === "string") return value ? [value] : [];
  if (typeof value !== "object" || value === null || depth > 4) return [];
  if (Array.isArray(value)) return value.flatMap((item) => sentencesIn(item, depth + 1));

  const fields = new Map(Object.entries(value));
  const sentences = MESSAGE_KEYS.flatMap((key) => sentencesIn(fields.get(key), depth + 1));
  if (sentences.length > 0 || fields.size === 0) return sentences;
  return fields.has("field") ? [`${fields.get("field")} is ${fields.get("code")}`] : [JSON.stringify(value)];
}
