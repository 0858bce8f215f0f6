import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { TestReport } from "../../../src/protocol/settings.ts";
import { api } from "../../api/client.ts";
import { Form, useFields } from "../../ui/Form.tsx";
import { SaveBar, Section } from "../layout.tsx";
import { withoutNulls } from "../patch.ts";
import { TestPanel } from "../TestPanel.tsx";
import { useSave } from "../useSave.ts";
import { useProject } from "./ProjectPage.tsx";
import { RepositoryFields } from "./RepositoryFields.tsx";
import { patchOf, valuesOf } from "./repository.ts";

export function RepositoryTab(): ReactNode {
  const { t } = useTranslation("settings");
  const project = useProject();
  const fields = useFields(valuesOf(project.repository));
  const save = useSave("/projects", project.id);
  const repository = patchOf(fields.values);
  const patch = { repository: repository.url ? repository : null };
  const hasToken = project.repository?.hasToken ?? false;

  // Only the server holds a stored token, and it tests that token only with saved settings.
  const usesStoredToken = hasToken && repository.token === undefined;
  const isEdited = JSON.stringify(repository) !== JSON.stringify(patchOf(valuesOf(project.repository)));
  async function test(): Promise<TestReport> {
    if (!usesStoredToken) return api.post("/repository-tests", withoutNulls(repository));
    if (isEdited) await save.mutateAsync(patch);
    return api.post(`/projects/${project.id}/test`);
  }

  return (
    <Section title={t("repository.title")} hint={t("repository.optional")}>
      <Form onSubmit={() => save.mutate(patch)}>
        <RepositoryFields fields={fields} hasToken={hasToken} />
        <TestPanel
          subject={repository}
          hint={t("repository.testHint")}
          label={usesStoredToken && isEdited ? t("test.saveFirst") : undefined}
          disabled={!repository.url}
          test={test}
        />
        <SaveBar save={save} patch={patch} />
      </Form>
    </Section>
  );
}
