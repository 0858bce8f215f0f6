import { useNavigate } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useMe } from "../../people/access.tsx";
import { Field, Input, Switch } from "../../ui/Field.tsx";
import { Form, useFields } from "../../ui/Form.tsx";
import { DeleteButton } from "../DeleteButton.tsx";
import { Columns, SaveBar, Section } from "../layout.tsx";
import { numberOrNull } from "../patch.ts";
import { useSave } from "../useSave.ts";
import { useProject } from "./ProjectPage.tsx";

export function GeneralTab(): ReactNode {
  const { t } = useTranslation("settings");
  const navigate = useNavigate();
  const { isAdmin } = useMe();
  const project = useProject();
  const { values, set, bind } = useFields({
    name: project.name,
    slots: String(project.maxConcurrentRuns),
    budget: String(project.monthlyBudgetUsd ?? ""),
    signOff: project.signOff,
  });
  const save = useSave("/projects", project.id);
  const patch = {
    name: values.name,
    maxConcurrentRuns: Number(values.slots),
    monthlyBudgetUsd: numberOrNull(values.budget),
    signOff: values.signOff,
  };
  return (
    <>
      <Section title={t("projects.general")}>
        <Form onSubmit={() => save.mutate(patch)}>
          <Columns>
            <Field label={t("projects.name")}>
              <Input required {...bind("name")} />
            </Field>
            <Field label={t("projects.slots")} hint={t("projects.slotsHint")}>
              <Input type="number" required min={1} {...bind("slots")} />
            </Field>
          </Columns>
          <Field label={t("projects.budget")} hint={t("projects.budgetHint")}>
            <Input type="number" min={0} step="any" className="sm:max-w-40" {...bind("budget")} />
          </Field>
          <Switch
            label={t("projects.signOff")}
            hint={t("projects.signOffHint")}
            checked={values.signOff ?? false}
            onCheckedChange={(signOff) => set({ signOff })}
          />
          <SaveBar save={save} patch={patch} />
        </Form>
      </Section>
      {isAdmin && (
        <Section title={t("projects.delete")} hint={t("projects.deleting")}>
          <div>
            <DeleteButton
              list="/projects"
              item={project}
              consequence={t("projects.deleting")}
              onDeleted={() => navigate({ to: "/projects" })}
            />
          </div>
        </Section>
      )}
    </>
  );
}
