import type { RunsContext } from "../runs/context.ts";
import type { FollowingService } from "../runs/outbox.ts";

export function startFeedback(_context: RunsContext): FollowingService {
  return { follow: async () => {}, stop: async () => {} };
}
