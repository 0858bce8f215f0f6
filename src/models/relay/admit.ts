import type { z } from "zod";
import { at, type JsonObject, parseObject } from "../../protocol/json.ts";
import { Problem } from "../../protocol/problem.ts";
import { beginningOf } from "../limits.ts";
import { say } from "../messages.ts";
import type { ModelConfig } from "../model.ts";
import { chatApi } from "./chat-api.ts";
import { type Format, textAt } from "./format.ts";
import { messagesApi } from "./messages-api.ts";
import { responsesApi } from "./responses-api.ts";

const LARGEST_MEGABYTES = 32;
const LONGEST_QUOTE = 120;

interface Route {
  /** Under the provider's base URL, as under the agent's `/v1`. */
  path: string;
  format: Format;
  /** It only counts tokens. */
  isFree?: true;
}

const OPENAI: Route[] = [
  { path: "/responses", format: responsesApi },
  { path: "/chat/completions", format: chatApi },
];

const ROUTES: Partial<Record<ModelConfig["kind"], Route[]>> = {
  anthropic: [
    { path: "/messages", format: messagesApi },
    { path: "/messages/count_tokens", format: messagesApi, isFree: true },
  ],
  openai: OPENAI,
  "openai-compatible": OPENAI,
};

export interface Admitted extends Route {
  body: JsonObject;
  headers: Record<string, string>;
}

/** What may be sent on of an agent's request. Throws a `Problem` for one that is not on the allow-list. */
export async function admit(request: Request, { kind, model }: ModelConfig): Promise<Admitted> {
  const { pathname } = new URL(request.url);
  const route = request.method === "POST" && ROUTES[kind]?.find(({ path }) => pathname === `/v1${path}`);
  if (!route) {
    throw new Problem(
      "not_found",
      say("model.relay.route", { route: quote(`${request.method} ${pathname}`) }),
    );
  }
  const largest = LARGEST_MEGABYTES * 1024 * 1024;
  const json = await beginningOf(request.body, largest + 1);
  if (json.length > largest) {
    throw new Problem("too_large", say("model.relay.too_large", { megabytes: LARGEST_MEGABYTES }));
  }
  const sent = parseObject(json);
  if (!sent) throw new Problem("invalid", say("model.relay.unreadable"));
  if (sent.model !== model) {
    throw new Problem(
      "invalid",
      say("model.relay.other_model", { asked: quote(textAt(sent, "model")), model }),
    );
  }
  const { data: body, error } = route.format.request.safeParse(sent);
  if (body) return { ...route, body, headers: route.format.headers(request.headers) };
  const path = placeOf(error.issues);
  const value = at(sent, ...path);
  const part = path.join(".") + (value === undefined || typeof value === "object" ? "" : `: ${value}`);
  throw new Problem("invalid", say("model.relay.not_allowed", { part: quote(part) }));
}

/** Of a union's alternatives, the one that got furthest is the one that was meant. */
function placeOf([issue]: z.core.$ZodIssue[]): PropertyKey[] {
  if (!issue) return [];
  if (issue.code === "unrecognized_keys") return [...issue.path, ...issue.keys.slice(0, 1)];
  const inner = issue.code === "invalid_union" ? issue.errors.map(placeOf) : [];
  return [...issue.path, ...(inner.sort((a, b) => b.length - a.length)[0] ?? [])];
}

function quote(agents: string): string {
  return agents
    .slice(0, LONGEST_QUOTE)
    .replace(/\p{Cc}/gu, " ")
    .toWellFormed();
}
