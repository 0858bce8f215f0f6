import { needOf } from "../protocol/api/view.ts";
import type { RunsContext } from "../runs/context.ts";
import { maskState } from "../runs/masking.ts";
import type { FollowingService, Milestone } from "../runs/outbox.ts";
import type { Tx } from "../store/store.ts";
import { startBudgetWarnings } from "./budget-warnings.ts";
import { endNews, needNews } from "./compose.ts";
import { notify } from "./deliveries.ts";
import { startReminders } from "./reminders.ts";
import { startSender } from "./sender.ts";

export function startNotifications(context: RunsContext): FollowingService {
  const services = [startSender(context), startReminders(context), startBudgetWarnings(context)];
  return {
    follow: (tx, milestone) => announce(context, tx, milestone),
    async stop() {
      await Promise.all(services.map((service) => service.stop()));
    },
  };
}

/** Tells of the run as it is now, so a need that has been met in the meantime calls nobody. */
async function announce(context: RunsContext, tx: Tx, { runId, kind }: Milestone): Promise<void> {
  const state = await maskState(tx, await context.log.read(tx, runId));
  if (kind === "ended" && state.finish)
    await notify(context, tx, `ended ${runId}`, endNews(state, state.finish.status));
  const need = needOf(state);
  if (need && !need.liftsItself)
    await notify(context, tx, `${need.reason} ${runId} ${need.since}`, needNews(state, need.reason));
}
