import { plainTitle } from "../../forges/text.ts";
import { clip, firstLine } from "../../protocol/clip.ts";
import type { PublishIntent } from "../../protocol/events.ts";
import type { RunState } from "../../protocol/state.ts";
import { RUN_TRAILER } from "../origin.ts";

const TITLE_CHARS = 100;
const BODY_CHARS = 4_000;

export function intentOf(state: RunState, author: PublishIntent["author"]): PublishIntent {
  const { created, finish } = state;
  const title =
    plainTitle(printable(firstLine(finish?.outcome?.title ?? created.task, TITLE_CHARS))) || "Apply changes";
  const body = printable(clip(finish?.outcome?.summary ?? `Unfinished. ${whyItStopped(state)}`, BODY_CHARS));
  const trailers = `${RUN_TRAILER}: ${state.id}\nCo-authored-by: ${created.by.name} <${created.by.email}>`;
  return {
    title,
    message: `${title}\n\n${body}\n\n${trailers}\n`,
    date: new Date().toISOString(),
    author,
    draft: finish?.status !== "succeeded",
  };
}

export function whyItStopped({ finish }: RunState): string {
  return finish?.error ?? `${finish?.by?.name ?? "A person"} cancelled the run.`;
}

/** Git refuses NUL, a terminal obeys escapes, and a forge believes any line that looks like a trailer. */
function printable(text: string): string {
  return text
    .replace(/[^\P{Cc}\n\t]/gu, "")
    .replace(/^(co-authored-by|signed-off-by|ridealong-run):/gim, "> $&")
    .trim();
}
