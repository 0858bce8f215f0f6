import type { ModelConfig } from "../../models/model.ts";
import { modelConfigFor } from "../../projects/profiles.ts";
import { isAbandoned } from "../../protocol/run/state.ts";
import { readSealed } from "../../runs/event-rows.ts";
import { reachedLimit } from "../../runs/limits.ts";
import { resumeConversation, type Utterance } from "../conversation.ts";
import { type Driver, mayGoOn } from "../driver.ts";
import { withOpening } from "../opening.ts";
import { advance } from "./loop.ts";

/** Ridealong's own agent: a model, in a loop with its tools. */
export const builtinDriver: Driver = async (context, work) => {
  const { claim } = work;
  const readConfig = (): Promise<ModelConfig> => modelConfigFor(context.store, claim.state.created.profile);
  const model = context.connectModel(await readConfig(), readConfig);
  await withOpening(context, work, async (connectorTools) => {
    const logged = await readSealed<Utterance>(context.store, claim.state.id, {
      from: claim.state.conversationStart,
    });
    const conversation = resumeConversation(
      claim,
      logged.filter(({ seq }) => !isAbandoned(claim.state, seq)),
    );
    const agent = {
      ...work,
      conversation,
      model,
      connectorTools,
      reachedLimit: () => reachedLimit(context.store, claim.state),
    };
    while (mayGoOn(context, agent)) await advance(agent);
  });
};
