import { modelRelay, type RelayFailure, type RelayHooks } from "../../models/relay/relay.ts";
import { modelConfigFor } from "../../projects/profiles.ts";
import { clip } from "../../protocol/clip.ts";
import { coded, type Message } from "../../protocol/message.ts";
import { Problem } from "../../protocol/problem.ts";
import type { Decide } from "../../runs/change.ts";
import type { DriverContext } from "../driver.ts";
import { say as sayOfAgents } from "../messages.ts";
import type { Life } from "./life.ts";
import { say } from "./messages.ts";
import { sideBySide } from "./side-by-side.ts";

/** Some agents would ask for ever. */
const FAILURES_IN_A_ROW = 10;
const FAILURES_SHOWN = 20;
const STOPS = { cut: say("acp.cut_reply"), refused: sayOfAgents("agent.refused") };

/** Relays an agent's requests to the run's model, and logs each as a step, with its cost. */
export interface Meter {
  relay(request: Request): Promise<Response>;
  readonly isBusy: boolean;
  /** Why this turn's last request failed, or its reply was cut short. */
  readonly failure: Message | undefined;
  beginTurn(): void;
  /** Once `halt` has aborted, resolves when every request is in the log. */
  settled(): Promise<void>;
}

export function createMeter(
  { store }: DriverContext,
  { agent: { claim }, halt }: Life,
  token: string,
  mayAsk: () => Promise<boolean>,
): Meter {
  const { profile } = claim.state.created;
  const requests = sideBySide(store, claim);
  const shown = new Set<string>();
  let [underWay, failures] = [0, 0];
  let failure: Message | undefined;
  let onSettled = (): void => {};

  /** Our own trouble, such as an outage, must not reach the agent as a failure of its model. */
  function haltFor(error: unknown): never {
    halt.abort(error);
    throw error;
  }

  async function log(decide: Decide): Promise<void> {
    await claim.append(decide).catch((error: unknown) => halt.abort(error));
    if (--underWay === 0) onSettled();
  }

  const hooks: RelayHooks = {
    async before({ signal }) {
      await requests.enter().catch(haltFor);
      let isSent = false;
      try {
        isSent = !signal.aborted && (await mayAsk().catch(haltFor)) && !signal.aborted;
        return isSent;
      } finally {
        if (isSent) underWay++;
        else requests.leave();
      }
    },
    after({ usage, costUsd, estimated, tools, whole, stop }) {
      if (whole) [failure, failures] = [stop && STOPS[stop], 0];
      const names = tools.map((name) => clip(name, 128));
      const isStep = whole || Object.values(usage).some(Boolean);
      // Its words are logged as the agent passes them on.
      return log(({ head }) =>
        isStep ? [{ type: "replied", head, text: "", tools: names, usage, costUsd, estimated }] : [],
      ).then(requests.leave);
    },
    failed({ message, by }: RelayFailure) {
      if (halt.signal.aborted) return;
      failure = message;
      if (by === "provider" && ++failures >= FAILURES_IN_A_ROW)
        halt.abort(new Problem("unreachable", message));
      if (shown.size === FAILURES_SHOWN || shown.has(message.text)) return;
      shown.add(message.text);
      underWay++;
      void log(() => [{ type: "request_failed", reason: message.text, ...coded(message) }]);
    },
  };
  const config = async (): ReturnType<Parameters<typeof modelRelay>[0]> => ({
    ...(await modelConfigFor(store, profile).catch(haltFor)),
    prices: profile.prices,
  });

  return {
    relay: modelRelay(config, token, hooks, halt.signal),
    get isBusy() {
      return underWay > 0;
    },
    get failure() {
      return failure;
    },
    beginTurn() {
      failure = undefined;
    },
    settled: () =>
      new Promise((resolve) => {
        onSettled = resolve;
        if (underWay === 0) resolve();
      }),
  };
}
