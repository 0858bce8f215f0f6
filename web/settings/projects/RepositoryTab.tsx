import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { TestReport } from "../../../src/protocol/settings.ts";
import { api } from "../../api/client.ts";
import { useMe } from "../../people/access.tsx";
import { Form, useFields } from "../../ui/Form.tsx";
import { Editing } from "../../ui/read-only.tsx";
import { SaveBar, Section } from "../layout.tsx";
import { withoutNulls } from "../patch.ts";
import { TestPanel } from "../TestPanel.tsx";
import { useSave } from "../useSave.ts";
import { useProject } from "./ProjectPage.tsx";
import { RepositoryFields } from "./RepositoryFields.tsx";
import { patchOf, usesApp, valuesOf } from "./repository.ts";

export function RepositoryTab(): ReactNode {
  const { t } = useTranslation("settings");
  const { isAdmin } = useMe();
  const project = useProject();
  const fields = useFields(valuesOf(project.repository));
  const save = useSave("/projects", project.id);
  const repository = patchOf(fields.values);
  const patch = { repository: repository.url ? repository : null };
  const saved = patchOf(valuesOf(project.repository));
  const isEdited = JSON.stringify(repository) !== JSON.stringify(saved);
  // A stored token or key never follows the project to another address.
  const isMoved = repository.url !== saved.url || repository.apiUrl !== saved.apiUrl;
  const isApp = usesApp(fields.values);
  const wasStored = Boolean(isApp ? project.repository?.githubApp : project.repository?.hasToken);
  const isStored = wasStored && !isMoved;
  const isKept = (isApp ? repository.githubApp?.privateKey : repository.token) === undefined;

  // The server tests unsaved settings only for an admin, and never with a stored token.
  const testsSaved = !isAdmin || (isStored && isKept);
  async function test(): Promise<TestReport> {
    if (!testsSaved) return api.post("/repository-tests", withoutNulls(repository));
    if (isEdited) await save.mutateAsync(patch);
    return api.post(`/projects/${project.id}/test`);
  }

  return (
    <Section title={t("repository.title")} hint={t("repository.optional")}>
      <Form onSubmit={() => save.mutate(patch)}>
        <RepositoryFields
          fields={fields}
          saved={valuesOf(project.repository)}
          isStored={isStored}
          dropsToken={!isApp && wasStored && isMoved && isKept}
        />
        <Editing>
          <TestPanel
            subject={repository}
            hint={t("repository.testHint")}
            label={testsSaved && isEdited ? t("test.saveFirst") : undefined}
            disabled={!repository.url}
            test={test}
          />
        </Editing>
        <SaveBar save={save} patch={patch} />
      </Form>
    </Section>
  );
}
