import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Agent, AgentKindFacts } from "../../../src/protocol/api/agents.ts";
import { Variables } from "../../connectors/Variables.tsx";
import { argsOf, envOf, programValuesOf } from "../../connectors/values.ts";
import { CodeBox, CodeInput, Field, Input, Select } from "../../ui/Field.tsx";
import { Form } from "../../ui/Form.tsx";
import { Affected, affectsNothing } from "../form/Affected.tsx";
import { SaveBar } from "../form/SaveBar.tsx";
import { inList, useSettingsForm } from "../form/useSettingsForm.ts";
import { Columns } from "../layout.tsx";
import { textOrNull } from "../patch.ts";
import { Terms } from "./installing.tsx";

const PROGRAM = ["command", "args", "env"] as const;

interface AgentFormProps {
  agent?: Agent;
  kinds: AgentKindFacts[];
  onSaved(agent: Agent): unknown;
}

export function AgentForm({ agent, kinds, onSaved }: AgentFormProps): ReactNode {
  const { t } = useTranslation(["settings", "connectors"]);
  const form = useSettingsForm({
    saved: agent,
    valuesOf: (saved) => ({
      name: saved?.name ?? "",
      kind: saved?.kind ?? "custom",
      ...programValuesOf(saved),
    }),
    bodyOf: ({ name, kind, command, args, env }, saved) => ({
      name,
      kind,
      command: textOrNull(command),
      args: args === "" ? null : argsOf(args, saved?.args ?? []),
      env: envOf(env),
    }),
    send: inList<Agent>("/agents", agent?.id),
    onSaved,
    ties: [PROGRAM],
    mayProceed: affectsNothing("/agents", agent?.id, PROGRAM),
  });
  const { values, bind, hold } = form;
  const facts = kinds.find(({ kind }) => kind === values.kind);
  return (
    <Form {...form.props}>
      <Columns>
        <Field {...bind("name")} label={t("name")}>
          <Input required />
        </Field>
        <Field {...bind("kind")} label={t("agents.kind")}>
          <Select disabled={agent !== undefined}>
            {kinds.map(({ kind, title }) => (
              <option key={kind} value={kind}>
                {kind === "custom" ? t("agents.custom") : title}
              </option>
            ))}
          </Select>
        </Field>
      </Columns>
      <Field
        {...bind("command")}
        label={t("connectors:command")}
        hint={facts?.release ? t("agents.knownHint", { ...facts.release }) : t("agents.customHint")}
      >
        <CodeInput required={!facts?.release} />
      </Field>
      <Field {...bind("args")} label={t("connectors:args")} hint={t("agents.argsHint")}>
        <CodeBox rows={2} />
      </Field>
      <Variables {...hold("env")} />
      {values.env.length > 0 && <p className="text-ink-muted text-xs">{t("agents.envHint")}</p>}
      <SaveBar form={form} label={agent ? undefined : t("agents.add")}>
        {facts && <Terms facts={facts} />}
      </SaveBar>
      <Affected form={form} of={`/agents/${agent?.id}`} />
    </Form>
  );
}
