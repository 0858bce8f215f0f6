import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Project } from "../../../src/protocol/settings.ts";
import { api } from "../../api/client.ts";
import { Field, Input } from "../../ui/Field.tsx";
import { Form, useFields } from "../../ui/Form.tsx";
import { SaveBar } from "../layout.tsx";
import { withoutNulls } from "../patch.ts";
import { TestPanel } from "../TestPanel.tsx";
import { useSave } from "../useSave.ts";
import { RepositoryFields } from "./RepositoryFields.tsx";
import { nameOf, patchOf, valuesOf } from "./repository.ts";

interface NewProjectFormProps {
  submitLabel: string;
  repositoryIsOptional?: boolean;
  onSaved(project: Project): unknown;
}

export function NewProjectForm({
  submitLabel,
  repositoryIsOptional,
  onSaved,
}: NewProjectFormProps): ReactNode {
  const { t } = useTranslation("settings");
  const fields = useFields(valuesOf(undefined));
  const [name, setName] = useState("");
  const save = useSave("/projects", undefined, onSaved);
  const repository = patchOf(fields.values);
  const suggestedName = nameOf(fields.values.url);
  const patch = { name: name.trim() || suggestedName, repository: repository.url ? repository : null };
  return (
    <Form onSubmit={() => save.mutate(patch)}>
      <RepositoryFields fields={fields} isStored={false} required={!repositoryIsOptional} />
      <Field label={t("projects.name")}>
        <Input
          required={!suggestedName}
          placeholder={suggestedName}
          value={name}
          onChange={({ target }) => setName(target.value)}
        />
      </Field>
      <TestPanel
        subject={repository}
        hint={t("repository.testHint")}
        disabled={!repository.url}
        test={() => api.post("/repository-tests", withoutNulls(repository))}
      />
      <SaveBar save={save} patch={patch} label={submitLabel} />
    </Form>
  );
}
