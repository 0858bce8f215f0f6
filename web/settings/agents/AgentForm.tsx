import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Agent, AgentKindFacts } from "../../../src/protocol/api/agents.ts";
import { Variables } from "../../connectors/Variables.tsx";
import { argsOf, envOf, programValuesOf } from "../../connectors/values.ts";
import { CodeBox, CodeInput, Field, Input, Select } from "../../ui/Field.tsx";
import { Form, useFields } from "../../ui/Form.tsx";
import { Columns, SaveBar } from "../layout.tsx";
import { textOrNull } from "../patch.ts";
import { useSave } from "../useSave.ts";
import { Terms } from "./installing.tsx";

interface AgentFormProps {
  agent?: Agent;
  kinds: AgentKindFacts[];
  onSaved(agent: Agent): unknown;
}

export function AgentForm({ agent, kinds, onSaved }: AgentFormProps): ReactNode {
  const { t } = useTranslation(["settings", "connectors"]);
  const { values, set, bind } = useFields({
    name: agent?.name ?? "",
    kind: agent?.kind ?? "custom",
    ...programValuesOf(agent),
  });
  const save = useSave<Agent>("/agents", agent?.id, (saved) => {
    set({ savedNames: [...new Set([...values.savedNames, ...saved.envNames])] });
    return onSaved(saved);
  });
  const { name, kind } = values;
  const facts = kinds.find((each) => each.kind === kind);
  const args = argsOf(values.args, agent?.args ?? []);
  const patch = {
    name,
    kind,
    command: textOrNull(values.command),
    args: values.args === "" ? null : args,
    env: envOf(values),
  };
  return (
    <Form onSubmit={() => save.mutate(patch)}>
      <Columns>
        <Field label={t("name")}>
          <Input required {...bind("name")} />
        </Field>
        <Field label={t("agents.kind")}>
          <Select disabled={agent !== undefined} {...bind("kind")}>
            {kinds.map(({ kind, title, release }) => (
              <option key={kind} value={kind}>
                {release ? title : t("agents.custom")}
              </option>
            ))}
          </Select>
        </Field>
      </Columns>
      <Field
        label={t("connectors:command")}
        hint={facts?.release ? t("agents.knownHint", { ...facts.release }) : t("agents.customHint")}
      >
        <CodeInput required={!facts?.release} {...bind("command")} />
      </Field>
      <Field label={t("connectors:args")} hint={t("agents.argsHint")}>
        <CodeBox rows={2} {...bind("args")} />
      </Field>
      <Variables variables={values.variables} onChange={(variables) => set({ variables })} />
      {values.variables.length > 0 && <p className="text-ink-muted text-xs">{t("agents.envHint")}</p>}
      <SaveBar save={save} patch={patch} label={agent ? undefined : t("agents.add")}>
        {facts && <Terms facts={facts} />}
      </SaveBar>
    </Form>
  );
}
