import type { Claim } from "../runs/claim.ts";
import type { Wakeups } from "../store/wakeups.ts";

const INTERVAL_MS = 50;
const SHOWN_CHARS = 8_000;

/** Broadcasts the reply so far, whole each time, so that someone who joins late sees all of it. */
export function liveText(wakeups: Wakeups, claim: Claim): (text: string) => void {
  let unsent: { after: number; text: string } | undefined;
  const send = (): void => {
    // Once the reply is in the log, its text comes from there.
    if (unsent?.after === claim.state.seq) {
      wakeups.publish(claim.state.id, {
        kind: "text",
        after: unsent.after,
        text: unsent.text.slice(-SHOWN_CHARS),
      });
    }
    unsent = undefined;
  };
  return (text) => {
    if (!unsent) setTimeout(send, INTERVAL_MS);
    unsent = { after: claim.state.seq, text };
  };
}
