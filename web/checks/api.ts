import { t } from "i18next";
import type { Check, CheckSettings } from "../../src/protocol/api/check-settings.ts";
import type { ChecksDraft, SandboxSettings, TrialEvent } from "../../src/protocol/api/sandbox.ts";
import type { CheckResult } from "../../src/protocol/run/checks.ts";
import { API_ROOT, ApiError, api, refusalIn } from "../api/client.ts";
import { refresh } from "../api/queries.ts";
import { changeWhole, replaced } from "../settings/whole.ts";

export const checksPath = (projectId: string): string => `/projects/${projectId}/checks`;
export const sandboxPath = (projectId: string): string => `/projects/${projectId}/sandbox`;

export function changeChecks(projectId: string, edit: (current: CheckSettings) => object): Promise<void> {
  const path = checksPath(projectId);
  return changeWhole(path, edit).finally(() => refresh(path));
}

/** With no `replace`, the check goes. */
export function replaceCheck(
  projectId: string,
  name: string | undefined,
  replace?: (current: Check | undefined) => object,
): Promise<void> {
  return changeChecks(projectId, ({ setup, checks }) => ({
    setup,
    checks: replaced(checks, (check) => check.name === name, replace),
  }));
}

export function changeSandbox(projectId: string, edit: (current: SandboxSettings) => object): Promise<void> {
  const path = sandboxPath(projectId);
  return changeWhole(path, edit).finally(() => refresh(path));
}

export function allowHost(projectId: string, host: string): Promise<void> {
  const path = sandboxPath(projectId);
  return api.post(`${path}/hosts`, { host }).finally(() => refresh(path));
}

/** Adds to what is saved, and replaces none of it. */
export async function acceptDraft(projectId: string, draft: ChecksDraft): Promise<void> {
  await changeSandbox(projectId, ({ allowedHosts }) => ({
    allowedHosts: [...new Set([...allowedHosts, ...draft.allowedHosts])],
  }));
  await changeChecks(projectId, ({ setup = draft.setup, checks }) => ({
    setup,
    checks: [...checks, ...draft.checks.filter(({ name }) => !checks.some((check) => check.name === name))],
  }));
}

export async function tryCommand(
  projectId: string,
  check: string | undefined,
  { signal, onOutput }: { signal: AbortSignal; onOutput(text: string): void },
): Promise<CheckResult> {
  const lost = (cause?: unknown): never => {
    throw new ApiError(0, t("unreachable"), { cause });
  };
  const response = await fetch(`${API_ROOT}${checksPath(projectId)}/trials`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ check }),
    signal,
  }).catch(lost);
  if (!response.ok || !response.body) throw await refusalIn(response);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let unread = ""; ; ) {
    const { value = lost() } = await reader.read().catch(lost);
    const lines = (unread + value).split("\n");
    unread = lines.pop() ?? "";
    for (const line of lines.filter((line) => line.startsWith("data: "))) {
      const event: TrialEvent = JSON.parse(line.slice("data: ".length));
      if ("result" in event) return event.result;
      onOutput(event.output);
    }
  }
}
