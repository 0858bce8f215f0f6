import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { useTranslation } from "react-i18next";
import { clip } from "../../src/protocol/clip.ts";
import type { EnvironmentKey, Profile, Provider } from "../../src/protocol/settings.ts";
import { refresh, useList, useProviders } from "../api/queries.ts";
import { AgentField } from "../settings/agents/AgentField.tsx";
import { SaveBar } from "../settings/form/SaveBar.tsx";
import { inList, useSettingsForm } from "../settings/form/useSettingsForm.ts";
import { PriceFields } from "../settings/profiles/PriceFields.tsx";
import { ALIASES, hasPrices, patchOf, valuesOf } from "../settings/profiles/values.ts";
import { EnvironmentKeys } from "../settings/providers/EnvironmentKeys.tsx";
import { ModelField, ModelTest, useModelFacts, useModelTest } from "../settings/providers/model.tsx";
import { ProviderForm } from "../settings/providers/ProviderForm.tsx";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { Switch } from "../ui/Field.tsx";
import { Form } from "../ui/Form.tsx";
import { useDraft } from "../ui/useDraft.ts";
import { Existing } from "./Existing.tsx";

const NAME_CHARS = 100;

interface ModelStepProps {
  profiles: Profile[];
  /** The profile that this step made before, which it now edits. */
  made: Profile | undefined;
  onMade(profileId: string): void;
  onChosen(profileId: string): void;
}

/** A provider first, since its key is what lists and tests the models; then a profile on it. */
export function ModelStep({ profiles, made, onMade, onChosen }: ModelStepProps): ReactNode {
  const { t } = useTranslation("onboarding");
  const { data: providers = [] } = useProviders();
  const [providerId, setProviderId] = useDraft("onboarding:provider");
  const provider = providers.find(({ id }) => id === providerId);
  const connected = ({ id }: Provider): void => setProviderId(id);
  return (
    <>
      <Existing
        label={t("existing.profiles")}
        items={profiles.filter(({ id, scripted }) => !scripted && id !== made?.id)}
        onChosen={onChosen}
      />
      {provider ? (
        <FirstProfile
          key={provider.id}
          provider={provider}
          profile={made}
          onLeave={() => setProviderId("")}
          onSaved={({ id }) => onMade(id)}
        />
      ) : (
        <>
          <Existing
            label={t("existing.providers")}
            items={providers.filter(({ kind }) => kind !== "scripted")}
            onChosen={setProviderId}
          />
          <EnvironmentKeys onAdded={connected} />
          <ProviderForm submitLabel={t("connect")} onSaved={connected} />
        </>
      )}
    </>
  );
}

interface FirstProfileProps {
  provider: Provider;
  profile: Profile | undefined;
  onLeave(): void;
  onSaved(profile: Profile): void;
}

function FirstProfile({ provider, profile, onLeave, onSaved }: FirstProfileProps): ReactNode {
  const { t } = useTranslation(["onboarding", "settings"]);
  const [editing, setEditing] = useState(false);
  const [edits, setEdits] = useState(0);
  const offered = useList<EnvironmentKey>("/environment-keys").data?.find(
    ({ kind }) => kind === provider.kind,
  );
  const form = useSettingsForm({
    saved: profile,
    valuesOf: (saved) => valuesOf(saved ?? { providerId: provider.id, model: offered?.defaultModel }),
    bodyOf: (values) => patchOf({ ...values, name: clip(values.model.trim(), NAME_CHARS) }),
    send: inList<Profile>("/profiles", profile?.id),
    onSaved,
    aliases: ALIASES,
    mayProceed: (): Promise<boolean> => test.passes(),
  });
  const { values, set, hold, toggle } = form;
  // The profile may have been made on the provider that was chosen before this one.
  const moveHere = useEffectEvent(() => set({ providerId: provider.id }));
  useEffect(() => moveHere(), []);
  const facts = useModelFacts(values);
  const test = useModelTest(values, edits);

  function onEdited(): void {
    setEditing(false);
    setEdits((count) => count + 1);
    void refresh(`/providers/${provider.id}/models`);
  }

  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        <p className="wrap-anywhere mr-auto font-medium">{provider.name}</p>
        <Button size="sm" onClick={() => setEditing(true)}>
          {t("editProvider")}
        </Button>
        <Button size="sm" onClick={onLeave}>
          {t("otherProvider")}
        </Button>
      </div>
      <Dialog open={editing} onOpenChange={setEditing} title={t("editProvider")}>
        <ProviderForm provider={provider} onSaved={onEdited} />
      </Dialog>
      <Form {...form.props}>
        <ModelField providerId={provider.id} {...hold("model")} />
        <AgentField
          {...hold("agentId")}
          providerKind={provider.kind}
          onChange={(agent) => set({ agentId: agent?.id ?? "" })}
        />
        <ModelTest test={test} of={values} />
        {((facts && !facts.prices) || hasPrices(values)) && <PriceFields fields={form} facts={facts} />}
        <Switch
          label={t("settings:coordination.reviewPlan")}
          hint={t("settings:coordination.reviewPlanHint")}
          {...toggle("reviewPlan")}
        />
        <SaveBar form={form} label={t("continue")}>
          {test.report?.ok === false && (
            <Button onClick={() => form.save({ insists: true })}>{t("settings:anyway")}</Button>
          )}
        </SaveBar>
      </Form>
    </>
  );
}
