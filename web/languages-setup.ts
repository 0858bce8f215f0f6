import * as architecture from "./architecture/strings.ts";
import * as audit from "./audit/strings.ts";
import * as channels from "./channels/strings.ts";
import * as checks from "./checks/strings.ts";
import * as connectors from "./connectors/strings.ts";
import * as memory from "./memory/strings.ts";
import * as onboarding from "./onboarding/strings.ts";
import * as rules from "./rules/strings.ts";
import * as schedules from "./schedules/strings.ts";
import * as settings from "./settings/strings.ts";
import * as usage from "./usage/strings.ts";

/** The strings of the views that set things up, which load with the first of them to open. */
export const SETUP_NAMESPACES = {
  architecture,
  audit,
  channels,
  checks,
  connectors,
  memory,
  onboarding,
  rules,
  schedules,
  settings,
  usage,
};
