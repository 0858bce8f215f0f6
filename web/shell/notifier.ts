import { t } from "i18next";
import type { Page, Run } from "../../src/protocol/run.ts";
import type { Project } from "../../src/protocol/settings.ts";
import { hasEnded } from "../../src/protocol/state.ts";
import { api } from "../api/client.ts";
import { queryClient } from "../api/queries.ts";
import { newsBetween, occasionOf } from "./news.ts";

const POLL_MS = 3_000;
const WATCHED = ["/runs?limit=30", "/runs?status=running"];

/** Notifies until the signal aborts. Of several tabs only the one with the lock does, and the next takes over from it. */
export function startNotifier(signal: AbortSignal): void {
  navigator.locks
    .request("ridealong:notifier", { signal }, () => watch(signal))
    .catch((error: unknown) => {
      if (!signal.aborted) throw error;
    });
}

async function watch(signal: AbortSignal): Promise<void> {
  let before: Run[] | undefined;
  while (!signal.aborted) {
    // After a look that fails, the next one finds the same news.
    const now = await look(before ?? [], signal).catch(() => undefined);
    if (before && now) newsBetween(before, now).forEach(notify);
    before = now ?? before;
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}

/** The runs at the top of the list, those at work, and any unfinished one that has dropped out of both. */
async function look(before: readonly Run[], signal: AbortSignal): Promise<Run[]> {
  const pages = await Promise.all(WATCHED.map((path) => api.get<Page<Run>>(path, { signal })));
  const runs = new Map(pages.flatMap(({ items }) => items).map((run) => [run.id, run]));
  const dropped = before.filter((run) => !hasEnded(run) && !runs.has(run.id));
  const found = await Promise.allSettled(dropped.map(({ id }) => api.get<Run>(`/runs/${id}`, { signal })));
  return [...runs.values(), ...found.flatMap((each) => (each.status === "fulfilled" ? each.value : []))];
}

function notify(run: Run): void {
  const role = queryClient
    .getQueryData<Project[]>(["/projects"])
    ?.find(({ id }) => id === run.projectId)?.role;
  // A viewer is told what the run waits for, but is not the one who is asked.
  const words = role === "editor" || role === "owner" ? "runs:needs" : "run-list:awaits";
  const news = run.needsYou ? t(`${words}.${run.needsYou.reason}`) : t(`ui:status.${run.status}`);
  const path = `/runs/${run.id}`;
  const notification = new Notification(news, {
    body: run.title,
    tag: occasionOf(run),
    icon: "/favicon.svg",
  });
  notification.addEventListener("click", () => {
    // This tab may hold a half-filled form, so another run gets a tab of its own.
    if (location.pathname.startsWith(path)) window.focus();
    else window.open(path);
    notification.close();
  });
}
