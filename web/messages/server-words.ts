import i18next from "i18next";
import type { Coded, Message } from "../../src/protocol/message.ts";
import { messageOf } from "../../src/protocol/problem.ts";
import { ApiError } from "../api/client.ts";

let italian: typeof import("./italian.ts") | undefined;

/** Fetches what `serverWords` needs for a language. English needs nothing. */
export async function loadServerWords(language: string): Promise<void> {
  // If this cannot be fetched, the server's English is still better than no page.
  if (language.startsWith("it")) italian ??= await import("./italian.ts").catch(() => undefined);
}

/** A message of the server's in the page's language. `text` is its English, which stands where there is no code. */
export function serverWords(text: string, { code, params }: Coded = {}): string {
  return i18next.resolvedLanguage === "it" && italian ? italian.inItalian({ code, params, text }) : text;
}

/** What the server found wrong with one value of a request. */
export interface Fault {
  /** In the API's terms, such as `["steps", "1", "title"]`, and so never for showing. */
  path: string[];
  fault: Message;
}

export function faultsOf(error: unknown): Fault[] {
  if (!(error instanceof ApiError) || error.coded.code !== "input.invalid") return [];
  return ((error.coded.params?.faults ?? []) as Message[]).map((each) =>
    each.code === "input.field"
      ? { path: String(each.params?.field).split("."), fault: forForms(each.params?.fault as Message) }
      : { path: [], fault: forForms(each) },
  );
}

/** One fault lists the keys of a rule's YAML, which the form has under other names. */
function forForms(fault: Message): Message {
  return fault.code === "rule.checks_nothing" ? { code: "", text: i18next.t("checksNothing") } : fault;
}

export function errorWords(error: unknown): string {
  const faults = new Set(faultsOf(error).map(({ fault }) => serverWords(fault.text, fault)));
  if (faults.size > 0) return i18next.t("notAccepted", { faults: [...faults].join("; ") });
  return serverWords(messageOf(error), error instanceof ApiError ? error.coded : {});
}
