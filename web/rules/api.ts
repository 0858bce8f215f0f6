import type { Rules } from "../../src/protocol/rules.ts";
import { api } from "../api/client.ts";
import { refresh } from "../api/queries.ts";

export const rulesPath = (projectId: string): string => `/projects/${projectId}/rules`;

/**
 * Puts `replacements` where the rule called `name` is, or else at the end. The server takes only the
 * whole list, so it is read afresh, to keep what others have saved since the page loaded.
 */
export async function replaceRule(
  projectId: string,
  name: string | undefined,
  replacements: object[],
): Promise<void> {
  const path = rulesPath(projectId);
  const { rules } = await api.get<Rules>(path);
  const at = rules.findIndex((rule) => rule.name === name);
  await api.put(path, {
    rules: (rules as object[]).toSpliced(at < 0 ? rules.length : at, 1, ...replacements),
  });
  await refresh(path);
}
