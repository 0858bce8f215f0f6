import { setTimeout as sleep } from "node:timers/promises";
import type { StopReason } from "@agentclientprotocol/sdk";
import { Problem } from "../../protocol/problem.ts";
import type { Session } from "./session.ts";

/** How long one that was told to end its turn may take to do so, or to come to its next request. */
const WIND_DOWN_MS = 5_000;
/** After a cancel: how long its requests are held, and how long it then has to answer before it is given up. */
const HOLD_MS = 5_000;
const PATIENCE_MS = 10_000;

/** `lost` is one that was interrupted and cannot be prompted again: it has exited, or does not obey. */
export type TurnEnd = StopReason | "interrupted" | "lost";

/** One prompt, until the agent answers it. */
export interface Turn {
  readonly isInterrupted: boolean;
  ended: Promise<TurnEnd>;
  /** Cancels it. Resolves when a request that is being held may be dropped without the agent taking that for an error. */
  interrupt(): Promise<void>;
  /** Cancels it, unless it ends soon. */
  windDown(): void;
}

export function beginTurn(session: Session, text: string): Turn {
  let interruption: Promise<void> | undefined;
  let giveUp = (_: "lost"): void => {};
  const answered = session.prompt(text).then(
    (reason) => (interruption ? "interrupted" : reason),
    (error: unknown) => {
      const code = error instanceof Problem && error.said.code;
      // Some take a cancel, or the request that was dropped, for a fault. That must not cost a person's comment the run.
      if (interruption && code === "acp.error") return "interrupted";
      if (interruption && code === "acp.exited") return "lost";
      throw error;
    },
  );
  const ended = new Promise<TurnEnd>((resolve, reject) => {
    giveUp = resolve;
    answered.then(resolve, reject);
  });
  const isOver = ended.catch(() => {}).then(() => true);
  const endsWithin = (ms: number): Promise<boolean> =>
    Promise.race([isOver, sleep(ms, false, { ref: false })]);

  async function cancel(): Promise<void> {
    session.cancel();
    await endsWithin(HOLD_MS);
    void endsWithin(PATIENCE_MS).then(() => giveUp("lost"));
  }
  const interrupt = (): Promise<void> => (interruption ??= cancel());

  return {
    get isInterrupted() {
      return interruption !== undefined;
    },
    ended,
    interrupt,
    windDown: () => void endsWithin(WIND_DOWN_MS).then((hasEnded) => (hasEnded ? undefined : interrupt())),
  };
}
