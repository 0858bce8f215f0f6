import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Agent } from "../../../src/protocol/api/agents.ts";
import type { Profile, Provider } from "../../../src/protocol/settings.ts";
import { Composer } from "../../ui/Composer.tsx";
import { Field, Input, Select, Switch } from "../../ui/Field.tsx";
import { type Fields, Form, useFields } from "../../ui/Form.tsx";
import { AgentField } from "../agents/AgentField.tsx";
import { useAgentKinds, useAgents } from "../agents/queries.ts";
import { Columns, SaveBar, Section } from "../layout.tsx";
import { ModelField, ModelTest, useModelFacts } from "../providers/model.tsx";
import { useSave } from "../useSave.ts";
import { PriceFields } from "./PriceFields.tsx";
import { EFFORTS, type ProfileValues, patchOf, START_GATES, valuesOf } from "./values.ts";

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
  const fields = useFields(valuesOf(profile ?? { providerId: suggested?.id }));
  const facts = useModelFacts(fields.values);
  const save = useSave("/profiles", profile?.id, onSaved);
  const patch = patchOf(fields.values);
  return (
    <Form onSubmit={() => save.mutate(patch)}>
      <AgentSection fields={fields} providers={providers} />
      <CoordinationSection fields={fields} />
      <LimitsSection fields={fields} />
      <Section title={t("prices.title")} hint={t("prices.hint")}>
        <PriceFields fields={fields} facts={facts} />
      </Section>
      <div className="sticky bottom-0 -mx-1 flex flex-col gap-3 border-t bg-surface px-1 py-3">
        <SaveBar save={save} patch={patch} label={profile ? undefined : t("profiles.add")} />
      </div>
    </Form>
  );
}

interface SectionProps {
  fields: Fields<ProfileValues>;
}

function AgentSection({
  fields: { values, set, bind },
  providers,
}: SectionProps & { providers: Provider[] }): ReactNode {
  const { t } = useTranslation(["settings", "ui"]);
  const kinds = useAgentKinds().data?.items;
  const agent = useAgents().data?.find(({ id }) => id === values.agentId);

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
      <Field label={t("name")}>
        <Input required {...bind("name")} />
      </Field>
      <AgentField agentId={values.agentId} onChange={chooseAgent} />
      <Columns>
        <Field label={t("profiles.provider")} hint={values.providerId ? undefined : t("profiles.noneFits")}>
          <Select required {...bind("providerId")}>
            {providersFor(agent).map(({ id, name, kind }) => (
              <option key={id} value={id}>
                {kind === "scripted" ? `${name} · ${t("ui:scripted")}` : name}
              </option>
            ))}
          </Select>
        </Field>
        <ModelField
          providerId={values.providerId}
          model={values.model}
          onChange={(model) => set({ model })}
        />
        <Field label={t("profiles.effort")}>
          <Select {...bind("reasoningEffort")}>
            <option value="">{t("profiles.modelDefault")}</option>
            {EFFORTS.map((effort) => (
              <option key={effort} value={effort}>
                {t(`profiles.efforts.${effort}`)}
              </option>
            ))}
          </Select>
        </Field>
      </Columns>
      <ModelTest agentId={values.agentId} providerId={values.providerId} model={values.model} />
      <Field label={t("profiles.instructions")} hint={t("profiles.instructionsHint")}>
        <Composer rows={3} value={values.instructions} onChange={(instructions) => set({ instructions })} />
      </Field>
    </Section>
  );
}

function CoordinationSection({ fields: { values, set, bind } }: SectionProps): ReactNode {
  const { t } = useTranslation("settings");
  return (
    <Section title={t("coordination.title")}>
      <Switch
        label={t("coordination.reviewPlan")}
        hint={t("coordination.reviewPlanHint")}
        checked={values.reviewPlan}
        onCheckedChange={(reviewPlan) => set({ reviewPlan })}
      />
      <Switch
        label={t("coordination.enforcePlanPaths")}
        hint={t("coordination.enforcePlanPathsHint")}
        checked={values.enforcePlanPaths}
        onCheckedChange={(enforcePlanPaths) => set({ enforcePlanPaths })}
      />
      <Field label={t("coordination.startGate")} hint={t("coordination.startGateHint")}>
        <Select className="max-w-64" {...bind("startGate")}>
          {START_GATES.map((gate) => (
            <option key={gate} value={gate}>
              {t(`coordination.startGates.${gate}`)}
            </option>
          ))}
        </Select>
      </Field>
      <Field label={t("coordination.waitLimit")} hint={t("coordination.waitLimitHint")}>
        <Input {...MINUTES} className="max-w-40" {...bind("waitLimitMinutes")} />
      </Field>
    </Section>
  );
}

function LimitsSection({ fields: { bind } }: SectionProps): ReactNode {
  const { t } = useTranslation("settings");
  return (
    <Section title={t("limits.title")} hint={t("limits.hint")}>
      <Columns>
        <Field label={t("limits.time")} hint={t("limits.timeHint")}>
          <Input {...MINUTES} {...bind("timeLimitMinutes")} />
        </Field>
        <Field label={t("limits.cost")} hint={t("limits.costHint")}>
          <Input type="number" min={0} step="any" {...bind("maxCostUsd")} />
        </Field>
        <Field label={t("limits.tokens")} hint={t("limits.tokensHint")}>
          <Input type="number" min={1} {...bind("maxTokens")} />
        </Field>
        <Field label={t("limits.steps")} hint={t("limits.stepsHint")}>
          <Input type="number" required min={1} {...bind("maxSteps")} />
        </Field>
        <Field label={t("limits.stall")} hint={t("limits.stallHint")}>
          <Input type="number" required min={1} {...bind("stallSeconds")} />
        </Field>
        <Field label={t("limits.output")} hint={t("limits.outputHint")}>
          <Input type="number" min={256} {...bind("maxOutputTokens")} />
        </Field>
        <Field label={t("limits.context")} hint={t("limits.contextHint")}>
          <Input type="number" min={1_000} {...bind("contextTokens")} />
        </Field>
      </Columns>
    </Section>
  );
}
