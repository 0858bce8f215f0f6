import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Project, TestReport } from "../../../src/protocol/settings.ts";
import { api } from "../../api/client.ts";
import { useMe } from "../../people/access.tsx";
import { Button } from "../../ui/Button.tsx";
import { Field, Input } from "../../ui/Field.tsx";
import { Form } from "../../ui/Form.tsx";
import { Editing } from "../../ui/read-only.tsx";
import { Affected, affectsNothing } from "../form/Affected.tsx";
import { SaveBar } from "../form/SaveBar.tsx";
import { inList, useSettingsForm } from "../form/useSettingsForm.ts";
import { withoutNulls } from "../patch.ts";
import { TestPanel, useTest } from "../TestPanel.tsx";
import { RepositoryFields } from "./RepositoryFields.tsx";
import { nameOf, patchOf, usesApp, valuesOf } from "./repository.ts";

interface RepositoryFormProps {
  /** With none, the form adds one. */
  project?: Project;
  submitLabel?: string;
  onSaved?(project: Project): unknown;
  /** Makes it a step of the first set-up, which ends once the repository has passed its test. */
  onDone?(): void;
}

export function RepositoryForm({ project, submitLabel, onSaved, onDone }: RepositoryFormProps): ReactNode {
  const { t } = useTranslation("settings");
  const { isAdmin } = useMe();
  const form = useSettingsForm({
    saved: project,
    valuesOf: (saved) => ({ ...valuesOf(saved?.repository), name: saved?.name ?? "" }),
    bodyOf: (values) => ({
      name: values.name.trim() || nameOf(values.url),
      repository: values.url.trim() ? patchOf(values) : null,
    }),
    send: inList<Project>("/projects", project?.id),
    onSaved,
    ties: [["url", "forge", "apiUrl", "signIn", "token", "appId", "privateKey"]],
    mayProceed: onDone
      ? async (): Promise<boolean> => testsSaved || test.passes()
      : affectsNothing("/projects", project?.id, ["url", "forge", "apiUrl", "baseBranch"]),
  });
  const repository = patchOf(form.values);
  const saved = valuesOf(project?.repository);
  // A stored token or key never follows the project to another address.
  const isMoved = repository.url !== saved.url || (repository.apiUrl ?? "") !== saved.apiUrl;
  const isApp = usesApp(form.values);
  const wasStored = Boolean(isApp ? project?.repository?.githubApp : project?.repository?.hasToken);
  const isStored = wasStored && !isMoved;
  const isKept = (isApp ? repository.githubApp?.privateKey : repository.token) === undefined;
  const suggestedName = nameOf(form.values.url);

  // The server tests unsaved settings only for an admin, and never with a stored token.
  const testsSaved = !isAdmin || (isStored && isKept);
  const test = useTest(
    repository,
    async (): Promise<TestReport | undefined> => {
      if (!testsSaved) return api.post("/repository-tests", withoutNulls(repository));
      if (!form.isEdited || (await form.save())) return api.post(`/projects/${project?.id}/test`);
      return undefined;
    },
    testsSaved,
  );

  async function submit(insists = false): Promise<void> {
    const isDone = onDone && testsSaved && !insists ? await test.run() : await form.save({ insists });
    if (isDone) onDone?.();
  }

  return (
    <Form {...form.props} onSubmit={submit}>
      <RepositoryFields
        fields={form}
        saved={saved}
        isStored={isStored}
        dropsToken={!isApp && wasStored && isMoved && isKept}
        required={onDone !== undefined}
      />
      {(!project || onDone) && (
        <Field {...form.bind("name")} label={t("projects.name")}>
          <Input required={!suggestedName} placeholder={suggestedName} />
        </Field>
      )}
      <Editing>
        <TestPanel
          test={test}
          hint={t("repository.testHint")}
          label={testsSaved && form.isEdited ? t("test.saveFirst") : undefined}
          disabled={!repository.url}
        />
      </Editing>
      <SaveBar form={form} label={submitLabel}>
        {onDone && test.report?.ok === false && <Button onClick={() => submit(true)}>{t("anyway")}</Button>}
      </SaveBar>
      {!onDone && <Affected form={form} of={`/projects/${project?.id}`} />}
    </Form>
  );
}
