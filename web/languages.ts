import * as changes from "./changes/strings.ts";
import * as comments from "./comments/strings.ts";
import * as people from "./people/strings.ts";
import * as plan from "./plan/strings.ts";
import * as runList from "./run-list/strings.ts";
import * as continuing from "./runs/continue-strings.ts";
import * as runs from "./runs/strings.ts";
import * as shell from "./shell/strings.ts";
import * as shortcuts from "./shortcuts/strings.ts";
import * as signIn from "./sign-in/strings.ts";
import * as ui from "./ui/strings.ts";

/** The strings of the first load, each under the name of its folder or dialog. languages-setup.ts has the rest. */
export const NAMESPACES = {
  changes,
  comments,
  continue: continuing,
  people,
  plan,
  "run-list": runList,
  runs,
  shell,
  shortcuts,
  "sign-in": signIn,
  ui,
};

/** Each language, under its own name for itself. */
export const LANGUAGES = { en: "English", it: "Italiano" };
