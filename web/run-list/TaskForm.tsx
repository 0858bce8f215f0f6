import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { NewRun } from "../../src/protocol/api/commands.ts";
import { FORGES } from "../../src/protocol/forge-facts.ts";
import type { Profile, Project } from "../../src/protocol/settings.ts";
import { useBranches } from "../api/queries.ts";
import { Button } from "../ui/Button.tsx";
import { Composer } from "../ui/Composer.tsx";
import { ErrorNote } from "../ui/ErrorNote.tsx";
import { Field, Input } from "../ui/Field.tsx";
import { Form } from "../ui/Form.tsx";
import { SEND_KEYS } from "../ui/keys.ts";
import { SuggestingInput } from "../ui/SuggestingInput.tsx";
import { useDraft } from "../ui/useDraft.ts";
import { Warning } from "../ui/Warning.tsx";
import { ConnectorChoice, useConnectorChoice } from "./ConnectorChoice.tsx";
import { lastProfile, lastProject } from "./last-used.ts";
import { useStartRun } from "./queries.ts";

interface TaskFormProps {
  project: Project;
  profile: Profile;
  initial?: Partial<NewRun>;
  onStarted(): void;
  /** Further fields, beside the branch. */
  children?: ReactNode;
}

/** A new task is kept as a draft. One copied from an earlier run leaves that draft alone. */
function useTask(copied: string | undefined): [string, (text: string) => void] {
  const draft = useDraft("task");
  const copy = useState(copied ?? "");
  return copied === undefined ? draft : copy;
}

type Start = Record<"branch" | "issue" | "pullRequest", string>;

/** Where the run starts from, which means nothing in another project. */
function useStart({ id }: Project, initial: Partial<NewRun>): [Start, (change: Partial<Start>) => void] {
  const [typed, setTyped] = useState({
    projectId: initial.projectId,
    branch: initial.baseBranch ?? "",
    issue: String(initial.issue ?? ""),
    pullRequest: String(initial.pullRequest ?? ""),
  });
  const start = typed.projectId === id ? typed : { projectId: id, branch: "", issue: "", pullRequest: "" };
  return [start, (change) => setTyped({ ...start, ...change })];
}

export function TaskForm({ project, profile, initial = {}, onStarted, children }: TaskFormProps): ReactNode {
  const { t } = useTranslation("run-list");
  const [task, setTask] = useTask(initial.task);
  const [{ branch, issue, pullRequest }, setStart] = useStart(project, initial);
  const forge = project.repository?.forge ?? "git";
  const branches = useBranches(project);
  const connectors = useConnectorChoice(project.id, initial.connectorIds);
  const start = useStartRun<NewRun>("/runs", () => {
    lastProject.write(project.id);
    lastProfile.write(profile.id);
    setTask("");
    onStarted();
  });
  const sources = { issue: issue.trim() || undefined, pullRequest: pullRequest.trim() || undefined };
  const hasSource = Boolean(sources.issue ?? sources.pullRequest);
  const isBlank = task.trim() === "" && !hasSource;

  function submit(): void {
    if (isBlank || start.isPending) return;
    start.mutate({
      projectId: project.id,
      profileId: profile.id,
      task,
      connectorIds: connectors.ids,
      baseBranch: sources.pullRequest ? undefined : branch.trim() || undefined,
      ...sources,
    });
  }

  return (
    <Form onSubmit={submit}>
      <Field label={t("start.task")}>
        <Composer
          autoFocus
          rows={5}
          placeholder={t(hasSource ? "start.optional" : "start.placeholder")}
          value={task}
          onChange={setTask}
          onSend={submit}
        />
      </Field>
      <div className="grid gap-3 sm:grid-cols-3">
        {children}
        <Field label={t("start.branch")}>
          <SuggestingInput
            suggestions={branches?.items}
            placeholder={
              sources.pullRequest
                ? t("start.itsBranch")
                : (project.repository?.baseBranch ?? branches?.defaultBranch)
            }
            disabled={!project.repository || Boolean(sources.pullRequest)}
            value={sources.pullRequest ? "" : branch}
            onChange={({ target }) => setStart({ branch: target.value })}
          />
        </Field>
      </div>
      {forge !== "git" && (
        <div className="grid gap-3 sm:auto-cols-fr sm:grid-flow-col">
          {FORGES[forge].hasIssues && (
            <Field label={t("start.issue")}>
              <Input
                placeholder={t("start.reference")}
                value={issue}
                onChange={({ target }) => setStart({ issue: target.value })}
              />
            </Field>
          )}
          <Field label={t("start.pullRequest")}>
            <Input
              placeholder={t("start.reference")}
              value={pullRequest}
              onChange={({ target }) => setStart({ pullRequest: target.value })}
            />
          </Field>
        </div>
      )}
      <ConnectorChoice choice={connectors} />
      {!project.repository && connectors.ids.length === 0 && <Warning>{t("start.noRepository")}</Warning>}
      <ErrorNote error={start.error} />
      <div className="flex items-center justify-between gap-4">
        <p className="text-ink-muted text-xs">
          {t(profile.reviewPlan ? "start.reviewed" : "start.unreviewed")}
        </p>
        <Button type="submit" variant="primary" disabled={isBlank} loading={start.isPending}>
          {t("start.action")}
          <span aria-hidden className="pointer-coarse:hidden font-normal text-xs opacity-75">
            {SEND_KEYS}
          </span>
        </Button>
      </div>
    </Form>
  );
}
