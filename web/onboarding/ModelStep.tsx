import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { clip } from "../../src/protocol/clip.ts";
import type { EnvironmentKey, Profile, Provider } from "../../src/protocol/settings.ts";
import { refresh, useList, useProviders } from "../api/queries.ts";
import { AgentField } from "../settings/agents/AgentField.tsx";
import { SaveBar } from "../settings/layout.tsx";
import { PriceFields } from "../settings/profiles/PriceFields.tsx";
import { patchOf, valuesOf } from "../settings/profiles/values.ts";
import { EnvironmentKeys } from "../settings/providers/EnvironmentKeys.tsx";
import { ModelField, ModelTest, useModelFacts } from "../settings/providers/model.tsx";
import { ProviderForm } from "../settings/providers/ProviderForm.tsx";
import { useSave } from "../settings/useSave.ts";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { Switch } from "../ui/Field.tsx";
import { Form, useFields } from "../ui/Form.tsx";
import { useDraft } from "../ui/useDraft.ts";
import { Existing } from "./Existing.tsx";

const NAME_CHARS = 100;

interface ModelStepProps {
  profiles: Profile[];
  onChosen(profileId: string): void;
}

/** A provider first, since its key is what lists and tests the models; then a profile on it. */
export function ModelStep({ profiles, onChosen }: ModelStepProps): ReactNode {
  const { t } = useTranslation("onboarding");
  const { data: providers = [] } = useProviders();
  const [providerId, setProviderId] = useDraft("onboarding:provider");
  const provider = providers.find(({ id }) => id === providerId);
  const connected = ({ id }: Provider): void => setProviderId(id);
  return (
    <>
      <Existing
        label={t("existing.profiles")}
        items={profiles.filter(({ scripted }) => !scripted)}
        onChosen={onChosen}
      />
      {provider ? (
        <FirstProfile
          provider={provider}
          onLeave={() => setProviderId("")}
          onSaved={({ id }) => onChosen(id)}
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
  onLeave(): void;
  onSaved(profile: Profile): void;
}

function FirstProfile({ provider, onLeave, onSaved }: FirstProfileProps): ReactNode {
  const { t } = useTranslation(["onboarding", "settings"]);
  const [editing, setEditing] = useState(false);
  const [edits, setEdits] = useState(0);
  const [typedModel, setTypedModel] = useState<string>();
  const offered = useList<EnvironmentKey>("/environment-keys").data?.find(
    ({ kind }) => kind === provider.kind,
  );
  const choice = { providerId: provider.id, model: typedModel ?? offered?.defaultModel ?? "" };
  const facts = useModelFacts(choice);
  const fields = useFields(valuesOf({}));
  const { agentId } = fields.values;
  const save = useSave("/profiles", undefined, onSaved);
  const patch = patchOf({ ...fields.values, ...choice, name: clip(choice.model.trim(), NAME_CHARS) });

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
      <Form onSubmit={() => save.mutate(patch)}>
        <ModelField {...choice} onChange={setTypedModel} />
        <AgentField
          agentId={agentId}
          providerKind={provider.kind}
          onChange={(agent) => fields.set({ agentId: agent?.id ?? "" })}
        />
        <ModelTest key={edits} agentId={agentId} {...choice} />
        {((facts && !facts.prices) || patch.prices) && <PriceFields fields={fields} facts={facts} />}
        <Switch
          label={t("settings:coordination.reviewPlan")}
          hint={t("settings:coordination.reviewPlanHint")}
          checked={fields.values.reviewPlan}
          onCheckedChange={(reviewPlan) => fields.set({ reviewPlan })}
        />
        <SaveBar save={save} patch={patch} label={t("continue")} />
      </Form>
    </>
  );
}
