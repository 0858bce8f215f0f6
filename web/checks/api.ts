import type { Check, CheckSettings } from "../../src/protocol/check-settings.ts";
import { api } from "../api/client.ts";
import { refresh } from "../api/queries.ts";

export const checksPath = (projectId: string): string => `/projects/${projectId}/checks`;

/** The server takes only the whole, so it is read afresh, to keep what others have saved since the page loaded. */
async function change(projectId: string, edit: (checks: Check[]) => Partial<CheckSettings>): Promise<void> {
  const path = checksPath(projectId);
  const { setup, checks } = await api.get<CheckSettings>(path);
  await api.put(path, { setup, checks, ...edit(checks) });
  await refresh(path);
}

export function saveSetup(projectId: string, setup: string): Promise<void> {
  return change(projectId, () => ({ setup }));
}

/** Puts `replacements` where the check called `name` is, or else at the end. */
export function replaceCheck(
  projectId: string,
  name: string | undefined,
  replacements: Check[],
): Promise<void> {
  return change(projectId, (checks) => {
    const at = checks.findIndex((check) => check.name === name);
    return { checks: checks.toSpliced(at < 0 ? checks.length : at, 1, ...replacements) };
  });
}
