import { setTimeout as sleep } from "node:timers/promises";
import type { StopReason } from "@agentclientprotocol/sdk";
import { untilAborted } from "../../git/until-aborted.ts";
import type { Session } from "./session.ts";

/** After a cancel: how long its requests are held, and how long it then has to answer before it is given up. */
const HOLD_MS = 5_000;
const PATIENCE_MS = 10_000;

/** One prompt, until the agent answers it. */
export interface Turn {
  readonly isInterrupted: boolean;
  /** `ignored` is when it did not obey a cancel. */
  ended: Promise<StopReason | "ignored">;
  /** Cancels it. Resolves when a request that is being held may be dropped without the agent taking that for an error. */
  interrupt(): Promise<void>;
}

export function beginTurn(session: Session, text: string, signal: AbortSignal): Turn {
  let interruption: Promise<void> | undefined;
  let giveUp = (_: "ignored"): void => {};
  const ignored = new Promise<"ignored">((resolve) => {
    giveUp = resolve;
  });
  const ended = untilAborted(signal, () => Promise.race([session.prompt(text), ignored]));
  const orEnd = (ms: number): Promise<unknown> =>
    Promise.race([ended.catch(() => {}), sleep(ms, undefined, { ref: false })]);

  async function cancel(): Promise<void> {
    session.cancel();
    await orEnd(HOLD_MS);
    void orEnd(PATIENCE_MS).then(() => giveUp("ignored"));
  }

  return {
    get isInterrupted() {
      return interruption !== undefined;
    },
    ended,
    interrupt() {
      interruption ??= cancel();
      return interruption;
    },
  };
}
