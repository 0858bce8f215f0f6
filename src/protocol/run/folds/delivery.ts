import type { DELIVERY_EVENTS, DeliveryState, Notice } from "../delivery.ts";
import type { Folds } from "../state.ts";

/** From the commit that a run starts on to its pull request. */
export const deliveryFolds: Folds<(typeof DELIVERY_EVENTS)[number]["shape"]["type"]["value"]> = {
  workspace_opened: (_, workspace) => ({
    workspace,
    pullRequest: workspace.continues?.aside ? undefined : workspace.continues?.pullRequest,
  }),
  notice: (state, notice) => ({
    notices: [...state.notices, notice],
    conflict: conflictAfter(state, notice),
  }),
  publish_requested: (_, { at }) => ({ publication: { status: "publishing", since: at } }),
  publish_started: (_, intent) => ({ publication: { status: "publishing", since: intent.at }, intent }),
  pushed: (state, pushed) => ({
    pushed,
    pullRequest: pushed.forge === "update" ? state.pullRequest : undefined,
  }),
  published: (_, { at, note, code, params, pullRequest }) => ({
    publication: { status: "published", reason: note, code, params, since: at },
    pullRequest,
  }),
  publish_failed: (_, { at, reason, code, params }) => ({
    publication: { status: "failed", reason, code, params, since: at },
  }),
  draft_requested: (_, { number }) => ({ madeDraft: number }),
  draft_changed: ({ pullRequest, madeDraft }, { draft }) => ({
    pullRequest: pullRequest && { ...pullRequest, draft },
    madeDraft: draft ? madeDraft : undefined,
  }),
};

function conflictAfter(
  { conflict }: DeliveryState,
  { code, branch, paths = [] }: Notice,
): DeliveryState["conflict"] {
  if (code !== "base_conflict" && code !== "branch_conflict" && code !== "merge_by_hand") return conflict;
  const known = conflict?.branch === branch ? conflict.paths : [];
  return { branch, paths: [...new Set([...known, ...paths])] };
}
