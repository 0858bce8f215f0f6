import { isSuggestionDue } from "../protocol/run/folds/comments.ts";
import type { RunState } from "../protocol/run/state.ts";
import { waitDeadline } from "../runs/waits.ts";
import { applySuggestion } from "./suggestions.ts";
import type { Work } from "./work.ts";

/** People have asked for something that can be done only while the agent is still. */
export function isDueBetweenSteps({ pausedBy, comments }: RunState): boolean {
  return pausedBy !== undefined || comments.some(isSuggestionDue);
}

/**
 * Applies people's suggestions, and then begins the pause that someone asked for. A driver calls it when none of its
 * agent's changes is unsubmitted or held, and then asks again whether it may go on. What the agent must hear of it is
 * in the inbox.
 */
export async function betweenSteps({ claim, files }: Pick<Work, "claim" | "files">): Promise<void> {
  for (;;) {
    const due = claim.state.comments.find(isSuggestionDue);
    if (!due) break;
    await claim.append(await applySuggestion(files, claim.state, due));
  }
  if (claim.state.pausedBy)
    await claim.append((state) =>
      state.pausedBy ? [{ type: "paused", waitUntil: waitDeadline(state) }] : [],
    );
}
