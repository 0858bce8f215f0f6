import type { Context } from "hono";
import { html } from "hono/html";
import type { UserInput } from "../../protocol/accounts.ts";

const CONFIRMATION = {
  en: {
    title: "Sign in to Ridealong",
    explain: (who: string): string =>
      `This link signs you in as ${who}. If that is not you, close this page.`,
    button: "Sign in",
  },
  it: {
    title: "Accedi a Ridealong",
    explain: (who: string): string =>
      `Con questo link accedi come ${who}. Se non sei tu, chiudi questa pagina.`,
    button: "Accedi",
  },
};

/**
 * Asks before a sign-in link is used, in the browser's language. Its own referrer policy lets the form send
 * the `Origin` that the origin check looks for.
 */
export function confirmation(c: Context, { name, email }: UserInput): ReturnType<typeof html> {
  const wanted = c.req.header("Accept-Language")?.match(/(?:^|,) ?(en|it)\b/i)?.[1];
  const language = wanted?.toLowerCase() === "it" ? "it" : "en";
  const { title, explain, button } = CONFIRMATION[language];
  return html`<!doctype html>
<html lang="${language}">
<meta name="referrer" content="strict-origin">
<meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="light dark">
<title>${title}</title>
<main style="font: 1rem/1.5 system-ui; max-width: 28rem; margin: 20vh auto; padding: 1rem">
<h1>${title}</h1>
<p>${explain(`${name} (${email})`)}</p>
<form method="post"><button style="font: inherit">${button}</button></form>
</main>`;
}
