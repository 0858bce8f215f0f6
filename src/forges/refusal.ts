import type { Message, Param } from "../protocol/message.ts";
import { Problem, type ProblemKind } from "../protocol/problem.ts";
import { say as sayOfApp } from "./github-app/messages.ts";
import { say } from "./messages.ts";
import type { Service } from "./service.ts";

/** A forge's error reply. Forges tell their cases apart only by status and wording, so both are kept. */
export class Refusal extends Problem {
  readonly replyStatus: number;
  readonly detail: string;
  readonly headers?: Headers;

  constructor(service: Service, replyStatus: number, detail: string, headers?: Headers) {
    super(...explain(service, replyStatus, detail));
    this.replyStatus = replyStatus;
    this.detail = detail;
    this.headers = headers;
  }
}

/** The forge's API does not know a branch that was just pushed. */
export class BranchNotSeen extends Problem {
  constructor({ name: forge }: Service, branch: string) {
    super("unreachable", say("forge.branch_not_seen", { forge, branch }));
  }
}

export function isRefusal(error: unknown, status: number, wording = /^/): error is Refusal {
  return error instanceof Refusal && error.replyStatus === status && wording.test(error.detail);
}

export function missingToken({ name: forge, path, needs }: Service): Message {
  return say("forge.token_missing", { forge, path, needs });
}

/** The forge's own words, if it had any, to end a message with. */
function quoting({ name: forge }: Service, detail: string): Param {
  return detail && say("forge.said", { forge, detail });
}

/** What a token needs, as GitHub names it for an App. */
const APP_PERMISSIONS: Readonly<Record<string, string[]>> = {
  "forge.needs.github_checks": ["Actions", "Checks", "Commit statuses"],
  "forge.needs.github_issues": ["Issues"],
};

// A rejected token is "forbidden": "unauthenticated" would tell the reader that their own sign-in ended.
function explain(service: Service, status: number, detail: string): [ProblemKind, Message] {
  const { name: forge, path, needs, apiUrl } = service;
  const said = quoting(service, detail);
  if (status >= 500 || status === 408) return ["unreachable", say("forge.down", { forge, status, said })];
  if (service.tokens && status === 401) return ["forbidden", sayOfApp("github_app.token_refused", { said })];
  if (service.tokens && status === 403) {
    const permissions = APP_PERMISSIONS[needs.code] ?? ["Contents", "Pull requests"];
    return ["forbidden", sayOfApp("github_app.too_weak", { path, permissions, said })];
  }
  if (!service.authorization && !service.tokens && [401, 403, 404].includes(status))
    return ["forbidden", missingToken(service)];
  switch (status) {
    case 401:
      return ["forbidden", say("forge.token_refused", { forge, needs, said })];
    case 403:
      return ["forbidden", say("forge.token_too_weak", { forge, path, needs, said })];
    case 404:
      return service.authorization?.startsWith("Bearer github_pat_")
        ? ["not_found", say("forge.not_found_fine_grained", { path, said })]
        : ["not_found", say("forge.not_found", { forge, path, apiUrl, said })];
    default:
      return ["invalid", say("forge.request_refused", { forge, path, status, said })];
  }
}

/** The forge understood, and left the pull request as it was. */
export function draftRefused(service: Service, detail = ""): Problem {
  return new Problem(
    "conflict",
    say("forge.draft_refused", { forge: service.name, said: quoting(service, detail) }),
  );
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
  const [field, code] = [fields.get("field"), fields.get("code")];
  if (typeof field === "string" && typeof code === "string") return [`${field} is ${code}`];
  return [...fields].flatMap(([name, each]) =>
    sentencesIn(each, depth + 1).map((text) => `${name}: ${text}`),
  );
}
