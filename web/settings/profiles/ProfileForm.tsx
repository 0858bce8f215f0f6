import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Agent } from "../../../src/protocol/api/agents.ts";
import type { Profile, Provider } from "../../../src/protocol/settings.ts";
import { Composer } from "../../ui/Composer.tsx";
import { Field, Input, Options, Select, Switch } from "../../ui/Field.tsx";
import { type Fields, Form } from "../../ui/Form.tsx";
import { AgentField } from "../agents/AgentField.tsx";
import { useAgentKinds, useAgents } from "../agents/queries.ts";
import { SaveBar } from "../form/SaveBar.tsx";
import { inList, useSettingsForm } from "../form/useSettingsForm.ts";
import { Columns, Section } from "../layout.tsx";
import { ModelField, ModelTest, useModelFacts, useModelTest } from "../providers/model.tsx";
import { PriceFields } from "./PriceFields.tsx";
import { ALIASES, EFFORTS, type ProfileValues, patchOf, START_GATES, valuesOf } from "./values.ts";

/** One second, the shortest limit that the server takes. */
const MINUTES = { type: "number", required: true, min: 0.02, step: "any" } as const;

interface ProfileFormProps {
  profile?: Profile;
  providers: Provider[];
  onSaved?(profile: Profile): unknown;
}

export function ProfileForm({ profile, providers, onSaved }: ProfileFormProps): ReactNode {
  const { t } = useTranslation("settings");
  const suggested = providers.find(({ kind }) => kind !== "scripted") ?? providers[0];
  const form = useSettingsForm({
    saved: profile,
    valuesOf: (saved) => valuesOf(saved ?? { providerId: suggested?.id }),
    bodyOf: patchOf,
    send: inList<Profile>("/profiles", profile?.id),
    onSaved,
    aliases: ALIASES,
    ties: [["agentId", "providerId", "model"]],
  });
  const facts = useModelFacts(form.values);
  return (
    <Form {...form.props}>
      <AgentSection fields={form} providers={providers} />
      <CoordinationSection fields={form} />
      <LimitsSection fields={form} />
      <Section title={t("prices.title")} hint={t("prices.hint")}>
        <PriceFields fields={form} facts={facts} />
      </Section>
      <div className="sticky bottom-0 -mx-1 flex flex-col gap-3 border-t bg-surface px-1 py-3">
        <SaveBar form={form} label={profile ? undefined : t("profiles.add")} />
      </div>
    </Form>
  );
}

interface SectionProps {
  fields: Fields<ProfileValues>;
}

function AgentSection({
  fields: { values, set, bind, hold },
  providers,
}: SectionProps & { providers: Provider[] }): ReactNode {
  const { t } = useTranslation(["settings", "ui"]);
  const kinds = useAgentKinds().data?.items;
  const agent = useAgents().data?.find(({ id }) => id === values.agentId);
  const test = useModelTest(values);

  function providersFor(agent?: Agent): Provider[] {
    const speaks = kinds?.find(({ kind }) => kind === agent?.kind)?.speaks;
    return providers.filter(({ kind }) => !speaks || speaks.includes(kind));
  }

  function chooseAgent(agent?: Agent): void {
    const fitting = providersFor(agent);
    set({ agentId: agent?.id ?? "" });
    if (!fitting.some(({ id }) => id === values.providerId))
      set({ providerId: fitting[0]?.id ?? "", model: "" });
  }

  return (
    <Section title={t("profiles.work")}>
      <Field {...bind("name")} label={t("name")}>
        <Input required />
      </Field>
      <AgentField {...hold("agentId")} onChange={chooseAgent} />
      <Columns>
        <Field
          {...bind("providerId")}
          label={t("profiles.provider")}
          hint={values.providerId ? undefined : t("profiles.noneFits")}
        >
          <Select required>
            <Options
              of={providersFor(agent)}
              label={({ name, kind }) => (kind === "scripted" ? `${name} · ${t("ui:scripted")}` : name)}
            />
          </Select>
        </Field>
        <ModelField providerId={values.providerId} {...hold("model")} />
        <Field {...bind("reasoningEffort")} label={t("profiles.effort")}>
          <Select>
            <option value="">{t("profiles.modelDefault")}</option>
            <Options of={EFFORTS} label={(effort) => t(`profiles.efforts.${effort}`)} />
          </Select>
        </Field>
      </Columns>
      <ModelTest test={test} of={values} />
      <Field
        {...bind("instructions")}
        label={t("profiles.instructions")}
        hint={t("profiles.instructionsHint")}
      >
        <Composer rows={3} value={values.instructions} onChange={(instructions) => set({ instructions })} />
      </Field>
    </Section>
  );
}

function CoordinationSection({ fields: { bind, toggle } }: SectionProps): ReactNode {
  const { t } = useTranslation("settings");
  return (
    <Section title={t("coordination.title")}>
      <Switch
        label={t("coordination.reviewPlan")}
        hint={t("coordination.reviewPlanHint")}
        {...toggle("reviewPlan")}
      />
      <Switch
        label={t("coordination.enforcePlanPaths")}
        hint={t("coordination.enforcePlanPathsHint")}
        {...toggle("enforcePlanPaths")}
      />
      <Field
        {...bind("startGate")}
        label={t("coordination.startGate")}
        hint={t("coordination.startGateHint")}
      >
        <Select className="max-w-64">
          <Options of={START_GATES} label={(gate) => t(`coordination.startGates.${gate}`)} />
        </Select>
      </Field>
      <Field
        {...bind("waitLimitMinutes")}
        label={t("coordination.waitLimit")}
        hint={t("coordination.waitLimitHint")}
      >
        <Input {...MINUTES} className="max-w-40" />
      </Field>
    </Section>
  );
}

function LimitsSection({ fields: { bind } }: SectionProps): ReactNode {
  const { t } = useTranslation("settings");
  return (
    <Section title={t("limits.title")} hint={t("limits.hint")}>
      <Columns>
        <Field {...bind("timeLimitMinutes")} label={t("limits.time")} hint={t("limits.timeHint")}>
          <Input {...MINUTES} />
        </Field>
        <Field {...bind("maxCostUsd")} label={t("limits.cost")} hint={t("limits.costHint")}>
          <Input type="number" min={0} step="any" />
        </Field>
        <Field {...bind("maxTokens")} label={t("limits.tokens")} hint={t("limits.tokensHint")}>
          <Input type="number" min={1} />
        </Field>
        <Field {...bind("maxSteps")} label={t("limits.steps")} hint={t("limits.stepsHint")}>
          <Input type="number" required min={1} />
        </Field>
        <Field {...bind("stallSeconds")} label={t("limits.stall")} hint={t("limits.stallHint")}>
          <Input type="number" required min={1} />
        </Field>
        <Field {...bind("maxOutputTokens")} label={t("limits.output")} hint={t("limits.outputHint")}>
          <Input type="number" min={256} />
        </Field>
        <Field {...bind("contextTokens")} label={t("limits.context")} hint={t("limits.contextHint")}>
          <Input type="number" min={1_000} />
        </Field>
      </Columns>
    </Section>
  );
}
