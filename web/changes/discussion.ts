import { fileOf, filesOf } from "../../src/protocol/run/changes.ts";
import type { Comment } from "../../src/protocol/run/comments.ts";
import { commentsOf, type RunState } from "../../src/protocol/run/state.ts";
import type { Draft } from "../comments/drafts.ts";
import { acceptedIn, keyOf } from "./entries.ts";

/** What is being said about one file. */
export interface Talk {
  comments: Comment[];
  drafts: Draft[];
}

export interface Discussion {
  /** By the entry's key, which is the path of a file that the run has not written. */
  byFile: ReadonlyMap<string, Talk>;
  /** The comments on no file that can be shown, but for those that went with theirs in a rewind. */
  others: Comment[];
}

export function discussionOf(state: RunState, drafts: readonly Draft[]): Discussion {
  const { writes, workspace, contentsExpiredAt } = state;
  const comments = contentsExpiredAt ? [] : commentsOf(state);
  const byFile = new Map<string, Talk>();
  const others: Comment[] = [];
  const talkOn = (key: string): Talk => {
    const talk = byFile.get(key) ?? { comments: [], drafts: [] };
    byFile.set(key, talk);
    return talk;
  };

  const keys = new Map(
    comments.length > 0 ? filesOf(writes).map((file) => [acceptedIn(file).at(-1)?.path, keyOf(file)]) : [],
  );
  for (const comment of comments) {
    const { place, rewound } = comment;
    const isThere = workspace && place?.hash && !rewound;
    const key = place && (keys.get(place.path) ?? (isThere ? place.path : undefined));
    if (key) talkOn(key).comments.push(comment);
    else if (!rewound) others.push(comment);
  }
  for (const draft of drafts) {
    const file = draft.writeId ? fileOf(writes, draft.writeId) : undefined;
    const key = file ? keyOf(file) : draft.path;
    if (key) talkOn(key).drafts.push(draft);
  }
  return { byFile, others };
}
