import { plainTitle } from "../forges/text.ts";
import { maskSecrets } from "../guard/secrets.ts";
import { clip, firstLine } from "../protocol/clip.ts";
import type { PublishIntent } from "../protocol/run/delivery.ts";
import { readiness } from "../protocol/run/readiness.ts";
import type { RunState } from "../protocol/run/state.ts";
import { forReaders, inertText } from "./model-text.ts";
import { RUN_TRAILER } from "./origin.ts";

const TITLE_CHARS = 100;
const BODY_CHARS = 4_000;

export function intentOf(state: RunState, author: PublishIntent["author"]): PublishIntent {
  const { created, finish } = state;
  const reasons = reasonsAgainst(state);
  const { task } = created;
  const proposed = firstLine(
    maskSecrets(forReaders(finish?.outcome?.title ?? topicOf(state) ?? "")),
    TITLE_CHARS,
  );
  const title = plainTitle(printable(inertText(proposed, task) || firstLine(maskSecrets(task), TITLE_CHARS)));
  const summary = finish?.outcome ? maskSecrets(forReaders(finish.outcome.summary)) : reasons.join(" ");
  const body = inertText(printable(clip(summary, BODY_CHARS)), task);
  const trailers = `${RUN_TRAILER}: ${state.id}\nCo-authored-by: ${created.by.name} <${created.by.email}>`;
  return {
    title,
    message: `${[title, body, trailers].filter(Boolean).join("\n\n")}\n`,
    date: new Date().toISOString(),
    author,
    draft: reasons.length > 0,
  };
}

/** For a run that gave no title. An update's task names the base as it was, and the pull request may since have another. */
function topicOf({ created: { update, issue }, workspace }: RunState): string | undefined {
  if (!update) return issue?.title;
  return update.alone && workspace?.merge
    ? `Merge ${workspace.baseBranch} into ${workspace.startBranch}`
    : undefined;
}

/** Each reason against the work, fit to leave the server. Only an error is prose: the rest names files and checks. */
export function reasonsAgainst(state: RunState): string[] {
  return readiness(state).reasons.map(({ code, text }) => (code === "stopped" ? maskSecrets(text) : text));
}

/** Git refuses NUL, a terminal obeys escapes, a forge believes any line like a trailer, and `---` ends a message in a patch. */
function printable(text: string): string {
  return text
    .replace(/[^\P{Cc}\n\t]/gu, "")
    .replace(/^[ \t]*(\w+(-\w+)+[ \t]*:|---)/gm, "> $&")
    .trim();
}
