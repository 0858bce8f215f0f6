import type { Protection, ProtectionName, Rule, Rules } from "../../src/protocol/api/rules.ts";
import { refresh } from "../api/queries.ts";
import { changeWhole, replaced } from "../settings/whole.ts";

export const rulesPath = (projectId: string): string => `/projects/${projectId}/rules`;

/** With no `replace`, the rule goes. */
export function replaceRule(
  projectId: string,
  name: string | undefined,
  replace?: (current: Rule | undefined) => object,
): Promise<void> {
  const path = rulesPath(projectId);
  return changeWhole<Rules>(path, ({ rules }) => ({
    rules: replaced(rules, (rule) => rule.name === name, replace),
  })).finally(() => refresh(path));
}

export function changeProtection(
  projectId: string,
  name: ProtectionName,
  change: (current: Protection) => object,
): Promise<unknown> {
  const path = rulesPath(projectId);
  return changeWhole<Rules>(path, ({ protections }) => ({
    protections: { [name]: change(protections[name]) },
  })).finally(() => refresh(path));
}
