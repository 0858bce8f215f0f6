import { Link, useNavigate } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Schedule, ScheduleInput } from "../../src/protocol/api/schedules.ts";
import type { Profile } from "../../src/protocol/settings.ts";
import { refresh, useBranches, useList } from "../api/queries.ts";
import { ConnectorChoice, useConnectorChoice } from "../run-list/ConnectorChoice.tsx";
import { ProfileOptions } from "../run-list/ProfileOptions.tsx";
import { SaveBar } from "../settings/form/SaveBar.tsx";
import { inList, useSettingsForm } from "../settings/form/useSettingsForm.ts";
import { Columns, Section } from "../settings/layout.tsx";
import { type Patch, textOrNull } from "../settings/patch.ts";
import { useProject } from "../settings/projects/ProjectPage.tsx";
import { buttonClass } from "../ui/Button.tsx";
import { Composer } from "../ui/Composer.tsx";
import { Field, type FieldProps, Input, Select } from "../ui/Field.tsx";
import { Form } from "../ui/Form.tsx";
import { SuggestingInput } from "../ui/SuggestingInput.tsx";
import { Warning } from "../ui/Warning.tsx";
import { PRESETS, TimingFields } from "./TimingFields.tsx";

interface ScheduleFormProps {
  schedule: Schedule | undefined;
  profiles: Profile[];
}

export function ScheduleForm({ schedule, profiles }: ScheduleFormProps): ReactNode {
  const { t } = useTranslation(["schedules", "run-list", "settings", "ui"]);
  const navigate = useNavigate();
  const project = useProject();
  const { offered, error } = useConnectorChoice(project.id);
  const isKnown = useList("/connectors").isSuccess;
  const form = useSettingsForm({
    saved: schedule,
    valuesOf: (saved) => ({
      name: saved?.name ?? "",
      task: saved?.task ?? "",
      profileId: saved?.profileId ?? profiles.find(({ scripted }) => !scripted)?.id ?? "",
      baseBranch: saved?.baseBranch ?? "",
      cron: saved?.cron ?? PRESETS.nightly,
      timeZone: saved?.timeZone ?? new Intl.DateTimeFormat().resolvedOptions().timeZone,
      whileOpen: saved?.whileOpen ?? "skip",
      connectorIds: saved?.connectorIds ?? [],
    }),
    bodyOf: (values): Patch<ScheduleInput> => ({ ...values, baseBranch: textOrNull(values.baseBranch) }),
    send: inList<Schedule>(schedule ? "/schedules" : `/projects/${project.id}/schedules`, schedule?.id),
    async onSaved() {
      await refresh("/schedules");
      await navigate({ to: "..", replace: true });
    },
    aliases: { "schedule.bad_time_zone": "timeZone" },
    ties: [["cron", "timeZone"]],
  });
  const { values, set, bind } = form;
  const profile = profiles.find(({ id }) => id === values.profileId);
  // One that the project has since lost stays in the list, so that it can be unticked.
  const lost = values.connectorIds
    .filter((id) => isKnown && !offered.some((connector) => connector.id === id))
    .map((id) => ({ id, name: t("lostConnector") }));
  return (
    <Form {...form.props}>
      <Section title={t(schedule ? "edit" : "new")} hint={t("formHint")}>
        <Field {...bind("name")} label={t("settings:name")}>
          <Input autoFocus required />
        </Field>
        <Field {...bind("task")} label={t("run-list:start.task")}>
          <Composer required rows={4} value={values.task} onChange={(task) => set({ task })} />
        </Field>
        <Columns>
          <Field {...bind("profileId")} label={t("run-list:start.profile")}>
            <Select required value={profile?.id ?? ""}>
              {!profile && <option value="">{t("chooseProfile")}</option>}
              <ProfileOptions profiles={profiles} />
            </Select>
          </Field>
          {project.repository && <BranchField {...bind("baseBranch")} />}
        </Columns>
        {profile?.reviewPlan && <Warning>{t("warnings.plan_review")}</Warning>}
        {profile?.startGate === "always" && <Warning>{t("warnings.start_gate")}</Warning>}
        <ConnectorChoice
          choice={{
            offered: [...offered, ...lost],
            error,
            ids: values.connectorIds,
            setIds: (connectorIds) => set({ connectorIds }),
          }}
        />
      </Section>
      <Section title={t("when")}>
        <TimingFields fields={form} />
        <Field {...bind("whileOpen")} label={t("whileOpen")}>
          <Select>
            <option value="skip">{t("whileOpenDo.skip")}</option>
            <option value="continue">{t("whileOpenDo.continue")}</option>
          </Select>
        </Field>
      </Section>
      <SaveBar form={form} label={schedule ? undefined : t("add")}>
        <Link to=".." ignoreBlocker className={buttonClass()}>
          {t("ui:cancel")}
        </Link>
      </SaveBar>
    </Form>
  );
}

function BranchField(props: Omit<FieldProps, "label" | "children">): ReactNode {
  const { t } = useTranslation("schedules");
  const project = useProject();
  const branches = useBranches(project);
  return (
    <Field {...props} label={t("branch")}>
      <SuggestingInput
        suggestions={branches?.items}
        placeholder={project.repository?.baseBranch ?? t("defaultBranch")}
      />
    </Field>
  );
}
