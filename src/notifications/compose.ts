import { maskSecrets } from "../guard/secrets.ts";
import type { Notification } from "../protocol/api/channels.ts";
import type { Run } from "../protocol/api/run.ts";
import { FAILURES_BEFORE_PAUSE } from "../protocol/api/schedules.ts";
import type { Budget } from "../protocol/api/usage.ts";
import { verdictOf } from "../protocol/api/verdict.ts";
import { viewOf } from "../protocol/api/view.ts";
import { clip, firstLine } from "../protocol/clip.ts";
import { BUDGET_WARNING_AT } from "../protocol/limits.ts";
import { type Message, mapText } from "../protocol/message.ts";
import type { EndStatus } from "../protocol/run/events.ts";
import { type Reason, readiness } from "../protocol/run/readiness.ts";
import { openHeldWrite, openQuestion, type RunState } from "../protocol/run/state.ts";
import { dollars } from "../usage/budget.ts";
import { say } from "./messages.ts";

const TITLE_CHARS = 120;
export const DETAIL_CHARS = 500;

type Need = NonNullable<Run["needsYou"]>["reason"];

/** A notification before it is addressed. `path` is the page that it links to. */
export interface News extends Pick<Notification["data"], "detail" | "run" | "schedule" | "budget"> {
  type: Notification["type"];
  headline: Message;
  projectId: string;
  path: string;
}

const DETAILS: Record<Need, (state: RunState) => string | undefined> = {
  plan: ({ plan }) => plan && prose(plan.summary),
  question: (state) => prose(openQuestion(state)?.question ?? ""),
  write: (state) =>
    openHeldWrite(state)
      ?.holds.map(({ path }) => path)
      .join(", "),
  pause: () => undefined,
  approval: () => undefined,
  not_published: ({ publication }) => prose(publication?.reason ?? ""),
};

export function needNews(state: RunState, need: Need): News {
  return aboutRun(state, "run.needs_you", say(`headline.${need}`), DETAILS[need](state));
}

export function reminderNews(state: RunState, reason: Need, leftMs: number): News {
  const minutes = Math.round(leftMs / 60_000);
  const { headline: need, ...news } = needNews(state, reason);
  const headline =
    minutes > 1 ? say("headline.minutes_left", { need, minutes }) : say("headline.last_minute", { need });
  return { ...news, type: "run.reminder", headline };
}

export function endNews(state: RunState, status: EndStatus): News {
  const { finish } = state;
  const headline = say(`headline.${verdictOf({ status, readiness: readiness(state) })}`);
  return aboutRun(state, "run.ended", headline, prose(finish?.error ?? finish?.outcome?.summary ?? ""));
}

export function pauseNews(projectId: string, schedule: { id: string; name: string }, reason: string): News {
  return {
    type: "schedule.paused",
    projectId,
    path: `/projects/${projectId}/schedules`,
    headline: say("headline.schedule_paused", { failures: FAILURES_BEFORE_PAUSE }),
    detail: prose(reason),
    schedule: { id: schedule.id, name: prose(schedule.name) },
  };
}

export function budgetNews(projectId: string, budget: Budget): News {
  const amounts = { spent: dollars(budget.spentUsd), budget: dollars(budget.limitUsd) };
  const headline = say("headline.budget", { percent: BUDGET_WARNING_AT * 100, ...amounts });
  return { type: "budget.warning", projectId, path: `/projects/${projectId}/usage`, headline, budget };
}

export function testNews(projectId: string): News {
  return { type: "channel.test", projectId, path: "/", headline: say("headline.test") };
}

function aboutRun(state: RunState, type: News["type"], headline: Message, detail?: string): News {
  const {
    id,
    projectId,
    task,
    outcome,
    status,
    readiness: verdict,
    needsYou,
    waitUntil,
    pullRequest,
  } = viewOf(state);
  return {
    type,
    projectId,
    path: `/runs/${id}`,
    headline,
    detail: detail || undefined,
    run: {
      id,
      title: firstLine(maskSecrets(outcome?.title ?? task), TITLE_CHARS),
      status,
      readiness: verdict && { ...verdict, reasons: verdict.reasons.map(maskedReason) },
      needsYou,
      waitUntil,
      pullRequest,
    },
  };
}

/** Masked before it is cut, because half a secret is not recognised. */
function prose(text: string): string {
  return clip(maskSecrets(text), DETAIL_CHARS);
}

/** Only `stopped` quotes prose. The others list paths and names, which must stay exact. */
function maskedReason(reason: Reason): Reason {
  return reason.code === "stopped" ? mapText(reason, prose) : reason;
}
