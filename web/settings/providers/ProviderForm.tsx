import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Provider, ProviderInput } from "../../../src/protocol/settings.ts";
import { Field, Input, Options, Select } from "../../ui/Field.tsx";
import { Form } from "../../ui/Form.tsx";
import { Affected, affectsNothing } from "../form/Affected.tsx";
import { SaveBar } from "../form/SaveBar.tsx";
import { inList, useSettingsForm } from "../form/useSettingsForm.ts";
import { Columns } from "../layout.tsx";
import { type Patch, secretPatch, textOrNull } from "../patch.ts";
import { SecretField } from "../SecretField.tsx";
import { type HeaderEdits, HeaderFields, headersPatch } from "./HeaderFields.tsx";

const KINDS = ["anthropic", "openai", "google", "openai-compatible"] as const;

interface ProviderFormProps {
  provider?: Provider;
  submitLabel?: string;
  onSaved?(provider: Provider): unknown;
}

export function ProviderForm({ provider, submitLabel, onSaved }: ProviderFormProps): ReactNode {
  const { t } = useTranslation("settings");
  const form = useSettingsForm({
    saved: provider,
    valuesOf: (saved) => ({
      kind: saved?.kind ?? "anthropic",
      name: saved?.name ?? "",
      baseUrl: saved?.baseUrl ?? "",
      apiKey: "" as string | null,
      headers: { stored: {}, added: [] } as HeaderEdits,
    }),
    bodyOf: ({ kind, name, baseUrl, apiKey, headers }): Patch<ProviderInput> => ({
      kind,
      name: name.trim() || t(`providers.kinds.${kind}`),
      baseUrl: textOrNull(baseUrl),
      apiKey: secretPatch(apiKey),
      headers: headersPatch(headers),
    }),
    send: inList<Provider>("/providers", provider?.id),
    onSaved,
    ties: [["baseUrl", "apiKey", "headers"]],
    mayProceed: affectsNothing("/providers", provider?.id, ["baseUrl"]),
  });
  const { values, bind, hold } = form;
  const kindName = t(`providers.kinds.${values.kind}`);
  const isCompatible = values.kind === "openai-compatible";
  const hasSecrets = provider?.hasKey || provider?.headerNames;
  const usualUrlHint = isCompatible ? "compatibleUrlHint" : "baseUrlHint";
  const isMoving = hasSecrets && values.baseUrl.trim() !== (provider?.baseUrl ?? "");
  return (
    <Form {...form.props}>
      <Columns>
        <Field {...bind("kind")} label={t("providers.kind")}>
          <Select disabled={provider !== undefined}>
            <Options of={provider ? [provider.kind] : KINDS} label={(kind) => t(`providers.kinds.${kind}`)} />
          </Select>
        </Field>
        <Field {...bind("name")} label={t("name")}>
          <Input placeholder={kindName} />
        </Field>
      </Columns>
      {values.kind !== "scripted" && (
        <Columns>
          <SecretField
            label={t("providers.key")}
            hint={t(isCompatible ? "providers.compatibleKeyHint" : "providers.keyHint")}
            isStored={provider?.hasKey ?? false}
            required={!provider && !isCompatible && !values.baseUrl.trim()}
            {...hold("apiKey")}
          />
          <Field
            {...bind("baseUrl")}
            label={t("providers.baseUrl")}
            hint={t(`providers.${isMoving ? "movingHint" : usualUrlHint}`)}
          >
            <Input
              inputMode="url"
              required={isCompatible}
              placeholder={isCompatible ? "http://localhost:11434/v1" : undefined}
            />
          </Field>
        </Columns>
      )}
      {values.kind !== "scripted" && (
        <HeaderFields storedNames={provider?.headerNames ?? []} {...hold("headers")} />
      )}
      <SaveBar form={form} label={submitLabel} />
      <Affected form={form} of={`/providers/${provider?.id}`} />
    </Form>
  );
}
