import i18next from "i18next";
import { messageOf } from "../../src/protocol/problem.ts";

let inItalian: ((message: string) => string) | undefined;

/** Fetches what `serverWords` needs for a language. English needs nothing. */
export async function loadServerWords(language: string): Promise<void> {
  if (!language.startsWith("it")) return;
  // If this cannot be fetched, the server's English is still better than no page.
  const loaded = await import("./italian.ts").catch(() => undefined);
  inItalian ??= loaded?.inItalian;
}

/** A message of the server's, or an error's, in the page's language. Never give it what a person or a model wrote. */
export function serverWords(message: unknown): string {
  const english = messageOf(message);
  return (i18next.resolvedLanguage === "it" ? inItalian?.(english) : undefined) ?? english;
}
