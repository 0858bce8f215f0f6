import type { Rule } from "../../protocol/api/rules.ts";
import { architecture } from "./architecture.ts";
import { dependencies } from "./dependencies.ts";
import { imports } from "./imports.ts";
import { naming } from "./naming.ts";
import { pattern } from "./pattern.ts";
import { protectedPath } from "./protected-path.ts";
import type { RuleType } from "./rule-type.ts";
import { secrets } from "./secrets.ts";

const TYPES: { [Type in Rule["type"]]: RuleType<Type> } = {
  protected_path: protectedPath,
  pattern,
  naming,
  imports,
  architecture,
  dependencies,
  secrets,
};

export function typeOf<Type extends Rule["type"]>({ type }: { type: Type }): RuleType<Type> {
  return TYPES[type];
}
