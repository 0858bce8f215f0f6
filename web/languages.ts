import * as architecture from "./architecture/strings.ts";
import * as audit from "./audit/strings.ts";
import * as changes from "./changes/strings.ts";
import * as channels from "./channels/strings.ts";
import * as checks from "./checks/strings.ts";
import * as connectors from "./connectors/strings.ts";
import * as memory from "./memory/strings.ts";
import * as onboarding from "./onboarding/strings.ts";
import * as people from "./people/strings.ts";
import * as plan from "./plan/strings.ts";
import * as rules from "./rules/strings.ts";
import * as runList from "./run-list/strings.ts";
import * as runs from "./runs/strings.ts";
import * as schedules from "./schedules/strings.ts";
import * as settings from "./settings/strings.ts";
import * as shell from "./shell/strings.ts";
import * as shortcuts from "./shortcuts/strings.ts";
import * as signIn from "./sign-in/strings.ts";
import * as ui from "./ui/strings.ts";

/** Each folder's strings, under the folder's name. */
export const NAMESPACES = {
  architecture,
  audit,
  changes,
  channels,
  checks,
  connectors,
  memory,
  onboarding,
  people,
  plan,
  rules,
  "run-list": runList,
  runs,
  schedules,
  settings,
  shell,
  shortcuts,
  "sign-in": signIn,
  ui,
};

/** Each language, under its own name for itself. */
export const LANGUAGES = { en: "English", it: "Italiano" };
