import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { ModelFacts } from "../../../src/protocol/settings.ts";
import { api } from "../../api/client.ts";
import { useList } from "../../api/queries.ts";
import { Field } from "../../ui/Field.tsx";
import { SuggestingInput } from "../../ui/SuggestingInput.tsx";
import { useSettled } from "../../ui/useSettled.ts";
import { TestPanel } from "../TestPanel.tsx";

interface ModelChoice {
  providerId: string;
  model: string;
}

/** A provider's list only suggests: it may be out of reach, or leave out a model that works. */
export function ModelField({
  providerId,
  model,
  onChange,
}: ModelChoice & { onChange(model: string): void }): ReactNode {
  const { t } = useTranslation("settings");
  const models = useList<string>(`/providers/${providerId}/models`, { enabled: providerId !== "" });
  return (
    <Field label={t("model.label")} hint={t(models.isError ? "model.unlisted" : "model.hint")}>
      <SuggestingInput
        required
        suggestions={models.data}
        value={model}
        onChange={({ target }) => onChange(target.value)}
      />
    </Field>
  );
}

/** Through an outside agent, if one is given. */
export function ModelTest({ agentId, providerId, model }: ModelChoice & { agentId?: string }): ReactNode {
  const { t } = useTranslation("settings");
  return (
    <TestPanel
      subject={[agentId, providerId, model]}
      hint={t(agentId ? "agents.testHint" : "model.testHint")}
      disabled={providerId === "" || model.trim() === ""}
      test={() =>
        api.post(agentId ? `/agents/${agentId}/test` : `/providers/${providerId}/test`, {
          providerId,
          model: model.trim(),
        })
      }
    />
  );
}

/** What the server knows of the model, once its id has been typed. */
export function useModelFacts({ providerId, model }: ModelChoice): ModelFacts | undefined {
  const settled = useSettled(model.trim());
  return useQuery({
    queryKey: ["/providers", providerId, "model-facts", settled],
    queryFn: ({ signal }) =>
      api.get<ModelFacts>(`/providers/${providerId}/model-facts?${new URLSearchParams({ model: settled })}`, {
        signal,
      }),
    enabled: providerId !== "" && settled !== "",
  }).data;
}
