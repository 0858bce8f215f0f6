import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Agent, AgentKindFacts } from "../../../src/protocol/api/agents.ts";
import { api } from "../../api/client.ts";
import { refresh } from "../../api/queries.ts";
import { serverWords } from "../../messages/server-words.ts";
import { Button } from "../../ui/Button.tsx";
import { ErrorNote } from "../../ui/ErrorNote.tsx";
import { Warning } from "../../ui/Warning.tsx";
import { useAdd } from "../useAdd.ts";
import { useAgentKinds } from "./queries.ts";

/** The kinds that Ridealong can install, and has not. */
export function notInstalled(kinds: AgentKindFacts[], agents: Agent[]): AgentKindFacts[] {
  return kinds.filter(
    ({ kind, release }) => release && !agents.some((each) => each.kind === kind && each.version),
  );
}

interface OfferProps {
  facts: AgentKindFacts;
  onAdded?(agent: Agent): unknown;
}

export function InstallOffer({ facts, onAdded }: OfferProps): ReactNode {
  const { t } = useTranslation("settings");
  const add = useAdd("/agents", onAdded);
  const { kind, title: name, speaks, release, node } = facts;
  const providers = speaks.map((each) => t(`providers.kinds.${each}`)).join(", ");
  const details = [
    t("agents.speaks", { providers }),
    t("agents.size", { ...release }),
    node && t("agents.node", { node }),
  ];
  return (
    <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
      <div className="min-w-48 flex-1">
        <p className="font-medium">{name}</p>
        <p className="mt-0.5 text-ink-muted text-xs">{details.filter(Boolean).join(" · ")}</p>
      </div>
      <Terms facts={facts} />
      <Button
        aria-label={t("agents.installNamed", { name })}
        loading={add.isPending}
        onClick={() => add.mutate({ name, kind })}
      >
        {t("agents.install")}
      </Button>
      <ErrorNote error={add.error} className="w-full" />
    </div>
  );
}

export function Terms({ facts: { title, termsUrl } }: OfferProps): ReactNode {
  const { t } = useTranslation("settings");
  return (
    termsUrl && (
      <a
        href={termsUrl}
        target="_blank"
        rel="noreferrer"
        className="text-accent underline underline-offset-2"
      >
        {t("agents.terms", { name: title })}
      </a>
    )
  );
}

/** An install's progress, or why the agent cannot run. Nothing once it is ready. */
export function Standing({ agent }: { agent: Agent }): ReactNode {
  const { t } = useTranslation("settings");
  const { id, name, progress, detail } = agent;
  const retry = useMutation({
    mutationFn: () => api.post(`/agents/${id}/install`),
    onSuccess: () => refresh("/agents"),
  });
  const label = t("agents.installingNamed", { name });
  if (detail) return <ErrorNote error={retry.error ?? serverWords(detail, agent)} onRetry={retry.mutate} />;
  return (
    progress && (
      <div className="flex items-center gap-3 text-ink-muted text-xs">
        <span>{label}</span>
        <progress
          aria-label={label}
          value={progress.megabytes}
          max={progress.total}
          className="h-1.5 min-w-0 flex-1 appearance-none overflow-hidden rounded-full bg-hover [&::-moz-progress-bar]:bg-accent-solid [&::-webkit-progress-bar]:bg-hover [&::-webkit-progress-value]:bg-accent-solid"
        />
        <span className="tabular-nums">{t("agents.progress", { ...progress })}</span>
      </div>
    )
  );
}

export function SandboxWarning(): ReactNode {
  const { t } = useTranslation("settings");
  const sandbox = useAgentKinds().data?.sandbox;
  if (!sandbox || sandbox.available) return null;
  return <Warning>{t("agents.noSandbox", { reason: serverWords(sandbox.reason, sandbox) })}</Warning>;
}
