import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Feedback, FeedbackSettings, WatchedPullRequest } from "../../src/protocol/api/feedback.ts";
import { FORGES } from "../../src/protocol/forge-facts.ts";
import { refresh, useProfiles, useResource } from "../api/queries.ts";
import { serverWords } from "../messages/server-words.ts";
import { ProfileOptions } from "../run-list/ProfileOptions.tsx";
import { SaveBar } from "../settings/form/SaveBar.tsx";
import { useSettingsForm } from "../settings/form/useSettingsForm.ts";
import { Columns, Rows, Section } from "../settings/layout.tsx";
import { useProject } from "../settings/projects/ProjectPage.tsx";
import { changeWhole } from "../settings/whole.ts";
import { Badge } from "../ui/Badge.tsx";
import { Field, Input, Select, Switch } from "../ui/Field.tsx";
import { Form } from "../ui/Form.tsx";
import { formatDateTime } from "../ui/format.ts";
import { Loaded } from "../ui/Loaded.tsx";

export function FeedbackSection(): ReactNode {
  const { t } = useTranslation("channels");
  const path = `/projects/${useProject().id}/feedback`;
  const query = useResource<Feedback>(path, {
    refetchInterval: ({ state }) => state.data?.enabled && 5_000,
  });
  return (
    <Section title={t("feedback.title")} hint={t("feedback.hint")}>
      <Loaded query={query}>
        {(feedback) => (
          <>
            <FeedbackForm path={path} saved={feedback} />
            {feedback.enabled && <Watched feedback={feedback} />}
          </>
        )}
      </Loaded>
    </Section>
  );
}

function FeedbackForm({ path, saved }: { path: string; saved: Feedback }): ReactNode {
  const { t } = useTranslation("channels");
  const profiles = useProfiles().data;
  const forge = useProject().repository?.forge ?? "git";
  // Plain git may yet be told which forge it is.
  const hasIssues = forge === "git" || FORGES[forge].hasIssues;
  const form = useSettingsForm({
    saved,
    valuesOf: ({ enabled, failedCi, updateBranch = false, ...rest }: Feedback = saved) => ({
      enabled,
      failedCi,
      updateBranch,
      issueProfileId: rest.issueProfileId ?? "",
      maxContinuations: String(rest.maxContinuations),
      pollSeconds: String(rest.pollSeconds),
    }),
    bodyOf(values, current = saved): FeedbackSettings {
      // Hidden fields cannot be corrected, so they are not what gets sent.
      const { maxContinuations, pollSeconds } = values.enabled ? values : current;
      const isProfileGone = profiles?.every(({ id }) => id !== values.issueProfileId);
      return {
        ...values,
        maxContinuations: Number(maxContinuations),
        pollSeconds: Number(pollSeconds),
        issueProfileId: (hasIssues && !isProfileGone && values.issueProfileId) || undefined,
      };
    },
    send: (decide) =>
      changeWhole<Feedback>(path, (current) => decide(current).whole).finally(() => refresh(path)),
  });
  const { values, bind, toggle } = form;
  return (
    <Form {...form.props}>
      <Switch label={t("feedback.enabled")} hint={t("feedback.enabledHint")} {...toggle("enabled")} />
      {values.enabled && (
        <>
          <Switch label={t("feedback.failedCi")} hint={t("feedback.failedCiHint")} {...toggle("failedCi")} />
          <Switch
            label={t("feedback.updateBranch")}
            hint={t("feedback.updateBranchHint")}
            {...toggle("updateBranch")}
          />
          {hasIssues && (
            <Field {...bind("issueProfileId")} label={t("feedback.issues")} hint={t("feedback.issuesHint")}>
              <Select>
                <option value="">{t("feedback.noProfile")}</option>
                <ProfileOptions profiles={profiles ?? []} />
              </Select>
            </Field>
          )}
          {saved.issues?.lastError && (
            <p className="wrap-anywhere text-removed text-xs">
              {serverWords(saved.issues.lastError, saved.issues)}
            </p>
          )}
          <Columns>
            <Field {...bind("maxContinuations")} label={t("feedback.cap")} hint={t("feedback.capHint")}>
              <Input type="number" required min={1} />
            </Field>
            <Field {...bind("pollSeconds")} label={t("feedback.seconds")} hint={t("feedback.secondsHint")}>
              <Input type="number" required min={1} />
            </Field>
          </Columns>
        </>
      )}
      <SaveBar form={form} />
    </Form>
  );
}

function Watched({ feedback: { pullRequests, maxContinuations } }: { feedback: Feedback }): ReactNode {
  const { t } = useTranslation("channels");
  return (
    <div className="flex flex-col gap-2 border-t pt-4">
      <h3 className="font-medium">{t("feedback.watched")}</h3>
      {pullRequests.length === 0 ? (
        <p className="text-ink-muted">{t("feedback.noneWatched")}</p>
      ) : (
        <Rows>
          {pullRequests.map((pullRequest) => (
            <WatchedRow key={pullRequest.url} pullRequest={pullRequest} cap={maxContinuations} />
          ))}
        </Rows>
      )}
    </div>
  );
}

function WatchedRow({ pullRequest, cap }: { pullRequest: WatchedPullRequest; cap: number }): ReactNode {
  const { t } = useTranslation("channels");
  const { number, url, runId, continuations, checkedAt, lastError } = pullRequest;
  return (
    <li className="px-3 py-2 text-xs">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1 [&_a]:text-accent [&_a:hover]:underline">
        <a href={url} target="_blank" rel="noreferrer" className="font-medium text-sm">
          #{number}
        </a>
        <Link to="/runs/$runId" params={{ runId }}>
          {t("feedback.run")}
        </Link>
        <Badge tone={continuations >= cap ? "amber" : "neutral"}>
          {t("feedback.used", { used: continuations, cap })}
        </Badge>
        <span className="text-ink-muted sm:ml-auto">
          {checkedAt ? t("feedback.checked", { time: formatDateTime(checkedAt) }) : t("feedback.unchecked")}
        </span>
      </div>
      {lastError && <p className="wrap-anywhere mt-1 text-removed">{serverWords(lastError, pullRequest)}</p>}
    </li>
  );
}
