import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { ModelFacts } from "../../../src/protocol/settings.ts";
import { api } from "../../api/client.ts";
import { useList } from "../../api/queries.ts";
import { Field } from "../../ui/Field.tsx";
import type { Held } from "../../ui/Form.tsx";
import { SuggestingInput } from "../../ui/SuggestingInput.tsx";
import { useSettled } from "../../ui/useSettled.ts";
import { type Test, TestPanel, useTest } from "../TestPanel.tsx";

interface ModelChoice {
  providerId: string;
  model: string;
}

type TestedModel = ModelChoice & { agentId?: string };

/** A provider's list only suggests: it may be out of reach, or leave out a model that works. */
export function ModelField({
  providerId,
  onChange,
  ...field
}: Held<string> & { providerId: string }): ReactNode {
  const { t } = useTranslation("settings");
  const models = useList<string>(`/providers/${providerId}/models`, { enabled: providerId !== "" });
  return (
    <Field {...field} label={t("model.label")} hint={t(models.isError ? "model.unlisted" : "model.hint")}>
      <SuggestingInput required suggestions={models.data} onChange={({ target }) => onChange(target.value)} />
    </Field>
  );
}

/** Through an outside agent, if one is given. A new `edition` of the provider drops the last result. */
export function useModelTest({ agentId, providerId, model }: TestedModel, edition = 0): Test {
  return useTest([agentId, providerId, model, edition], () =>
    api.post(agentId ? `/agents/${agentId}/test` : `/providers/${providerId}/test`, {
      providerId,
      model: model.trim(),
    }),
  );
}

export function ModelTest({ test, of }: { test: Test; of: TestedModel }): ReactNode {
  const { t } = useTranslation("settings");
  return (
    <TestPanel
      test={test}
      hint={t(of.agentId ? "agents.testHint" : "model.testHint")}
      disabled={of.providerId === "" || of.model.trim() === ""}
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
