import { useNavigate } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Project } from "../../../src/protocol/settings.ts";
import { useMe } from "../../people/access.tsx";
import { Field, Input, Switch } from "../../ui/Field.tsx";
import { Form } from "../../ui/Form.tsx";
import { DeleteButton } from "../DeleteButton.tsx";
import { SaveBar } from "../form/SaveBar.tsx";
import { inList, useSettingsForm } from "../form/useSettingsForm.ts";
import { Columns, Section } from "../layout.tsx";
import { numberOrNull } from "../patch.ts";
import { useProject } from "./ProjectPage.tsx";

export function GeneralTab(): ReactNode {
  const { t } = useTranslation("settings");
  const navigate = useNavigate();
  const { isAdmin } = useMe();
  const project = useProject();
  const form = useSettingsForm({
    saved: project,
    valuesOf: ({ name, maxConcurrentRuns, monthlyBudgetUsd, signOff = false }: Project = project) => ({
      name,
      maxConcurrentRuns: String(maxConcurrentRuns),
      monthlyBudgetUsd: String(monthlyBudgetUsd ?? ""),
      signOff,
    }),
    bodyOf: (values) => ({
      ...values,
      maxConcurrentRuns: Number(values.maxConcurrentRuns),
      monthlyBudgetUsd: numberOrNull(values.monthlyBudgetUsd),
    }),
    send: inList<Project>("/projects", project.id),
  });
  const { bind, toggle } = form;
  return (
    <>
      <Section title={t("projects.general")}>
        <Form {...form.props}>
          <Columns>
            <Field {...bind("name")} label={t("projects.name")}>
              <Input required />
            </Field>
            <Field {...bind("maxConcurrentRuns")} label={t("projects.slots")} hint={t("projects.slotsHint")}>
              <Input type="number" required min={1} />
            </Field>
          </Columns>
          <Field {...bind("monthlyBudgetUsd")} label={t("projects.budget")} hint={t("projects.budgetHint")}>
            <Input type="number" min={0} step="any" className="sm:max-w-40" />
          </Field>
          <Switch label={t("projects.signOff")} hint={t("projects.signOffHint")} {...toggle("signOff")} />
          <SaveBar form={form} />
        </Form>
      </Section>
      {isAdmin && (
        <Section title={t("projects.delete")} hint={t("projects.deleting")}>
          <div>
            <DeleteButton
              list="/projects"
              item={project}
              consequence={t("projects.deleting")}
              onDeleted={() => navigate({ to: "/projects", ignoreBlocker: true })}
            />
          </div>
        </Section>
      )}
    </>
  );
}
