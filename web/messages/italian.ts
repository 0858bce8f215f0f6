import { accounts } from "./it/accounts.ts";
import { architecture } from "./it/architecture.ts";
import { assembled } from "./it/assembled.ts";
import { checks } from "./it/checks.ts";
import { connectors } from "./it/connectors.ts";
import { findings } from "./it/findings.ts";
import { forges } from "./it/forges.ts";
import { git } from "./it/git.ts";
import { input } from "./it/input.ts";
import { models } from "./it/models.ts";
import { publishing } from "./it/publishing.ts";
import { rules } from "./it/rules.ts";
import { runs } from "./it/runs.ts";
import { schedules } from "./it/schedules.ts";
import { server } from "./it/server.ts";
import { type Catalogue, translator } from "./translate.ts";

export const ITALIAN: Catalogue = {
  ...accounts,
  ...architecture,
  ...assembled,
  ...checks,
  ...connectors,
  ...findings,
  ...forges,
  ...git,
  ...input,
  ...models,
  ...publishing,
  ...rules,
  ...runs,
  ...schedules,
  ...server,
};

export const inItalian = translator(ITALIAN, "it");
