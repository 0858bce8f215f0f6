import type { EventOf } from "../../../../src/protocol/run/events.ts";
import { by, line, reasonOf, type Sentence, silent, type Tellers, type Told, warning } from "./tellers.ts";

/** From the start gate to the pull request. */
export const lifeTellers: Tellers<
  | "created"
  | "held"
  | "released"
  | "started"
  | "briefed"
  | "leased"
  | "resumed"
  | "workspace_opened"
  | "notice"
  | "continued"
  | "outcome_reported"
  | "finishing"
  | "publish_requested"
  | "publish_started"
  | "pushed"
  | "published"
  | "publish_failed"
  | "draft_requested"
  | "draft_changed"
  | "ended"
  | "contents_expired"
> = {
  created: (event) => ({ kind: "words", says: origin(event), text: event.task }),
  held({ overlaps }) {
    const elements = [...new Set(overlaps.map(({ element }) => element))];
    return elements.length > 0 ? lease("heldForOverlap", elements) : line({ key: "heldAlways" });
  },
  released: (event) => line(event.by ? by(event.by, "released") : { key: "overlapEnded" }),
  started: ({ leases }) => (leases.length > 0 ? lease("leased", leases) : undefined),
  briefed({ type: _type, seq: _seq, at: _at, ...briefing }) {
    if (Object.values(briefing).every((part) => (Array.isArray(part) ? part.length === 0 : !part)))
      return undefined;
    const elements = briefing.elements.map(({ name }) => name);
    return {
      kind: "briefing",
      says: { key: elements.length > 0 ? "briefedOn" : "briefed", values: { elements } },
      briefing,
    };
  },
  leased: ({ element }) => lease("leased", [element]),
  // A rewind stops the worker on purpose.
  resumed: (_, { lastType }) => (lastType === "rewound" ? undefined : line({ key: "resumed" })),
  workspace_opened({ via, continues, startBranch: subject, baseBranch, merge, conflicts = [] }) {
    if (merge) {
      const says = { subject, values: { other: baseBranch } };
      if (conflicts.length === 0) return line({ key: "mergedBase", ...says });
      return line({ key: "mergingBase", ...says }, inConflict(conflicts.map(({ path }) => path)));
    }
    if (continues) return line({ key: "reopened", subject });
    return line(
      via
        ? { key: "openedVia", subject, values: { repository: via.repository } }
        : { key: "opened", subject },
    );
  },
  notice({ code, branch, otherBranch, paths = [] }) {
    const says = { key: code, subject: branch, values: { other: otherBranch } };
    if (code === "up_to_date") return line(says);
    return paths.length === 0 ? warning(says) : warning(says, inConflict(paths));
  },
  continued: (event) => ({ kind: "continued", says: by(event.by, "continued"), runId: event.runId }),

  finishing: (event) =>
    event.status === "cancelled" && event.by ? line(by(event.by, "cancelled")) : undefined,
  publish_requested: (event) => line(by(event.by, "publishRequested")),
  pushed: ({ branch }) => line({ key: "pushed", subject: branch }),
  publish_failed: (event) => warning({ key: "publishFailed" }, reasonOf(event)),
  draft_changed: (event) =>
    line(event.by ? by(event.by, "markedReady") : { key: event.draft ? "nowDraft" : "nowReady" }),
  draft_requested: silent,
  contents_expired: () => line({ key: "contentsExpired" }),
  // The result, below the feed, shows these.
  outcome_reported: silent,
  publish_started: silent,
  published: silent,
  ended: silent,
};

function lease(key: Sentence["key"], elements: readonly string[]): Told {
  return { kind: "lease", says: { key }, elements };
}

function origin({ trigger, rewindTo, by: person }: EventOf<"created">): Sentence {
  if (trigger?.kind === "schedule") return { key: "scheduled", values: { schedule: trigger.name } };
  if (trigger) return { key: "fedBack" };
  return by(person, rewindTo ? "createdByRewind" : "created");
}

function inConflict(paths: readonly string[]): Sentence {
  return { key: "inConflict", count: paths.length, subject: paths.join(", ") };
}
