import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Connector } from "../../src/protocol/api/connectors.ts";
import { FORGE_KINDS } from "../../src/protocol/forge-facts.ts";
import { useProjects } from "../api/queries.ts";
import { Affected, affectsNothing } from "../settings/form/Affected.tsx";
import { SaveBar } from "../settings/form/SaveBar.tsx";
import { inList, useSettingsForm } from "../settings/form/useSettingsForm.ts";
import { Columns } from "../settings/layout.tsx";
import { SecretField } from "../settings/SecretField.tsx";
import { Checkboxes } from "../ui/Checkboxes.tsx";
import { CodeBox, CodeInput, Field, Input, Options, Select, Switch } from "../ui/Field.tsx";
import { type Fields, Form } from "../ui/Form.tsx";
import { Variables } from "./Variables.tsx";
import { type ConnectorValues, isGitHubServer, patchOf, takesToken, valuesOf } from "./values.ts";

/** Where it leads. A change to these can drop its secrets. */
const DESTINATION = ["transport", "url", "command", "args", "env", "forge", "gitUrl", "apiUrl"] as const;

interface ConnectorFormProps {
  connector?: Connector;
  onSaved(connector: Connector): unknown;
}

export function ConnectorForm({ connector, onSaved }: ConnectorFormProps): ReactNode {
  const { t } = useTranslation(["connectors", "settings"]);
  const form = useSettingsForm({
    saved: connector,
    valuesOf,
    bodyOf: (values, saved) => patchOf(values, saved?.args),
    send: inList<Connector>("/connectors", connector?.id),
    onSaved,
    aliases: { "connector.bad_git_url": "gitUrl" },
    ties: [[...DESTINATION, "token"]],
    mayProceed: affectsNothing("/connectors", connector?.id, [...DESTINATION, "allProjects", "projectIds"]),
  });
  const { values, bind, hold, toggle } = form;
  const isHttp = values.transport === "http";
  return (
    <Form {...form.props}>
      <Columns>
        <Field {...bind("name")} label={t("settings:name")}>
          <Input required />
        </Field>
        <Field {...bind("transport")} label={t("transport")}>
          <Select>
            <option value="http">{t("transports.http")}</option>
            <option value="stdio">{t("transports.stdio")}</option>
          </Select>
        </Field>
      </Columns>
      {isHttp ? (
        <Field {...bind("url")} label={t("url")} hint={t("urlHint")}>
          <Input type="url" required placeholder="https://example.com/mcp" />
        </Field>
      ) : (
        <ProgramFields {...form} />
      )}
      <ForgeFields {...form} />
      {takesToken(values) && (
        <SecretField
          label={t("token")}
          hint={t(isHttp ? "tokenHint" : "forgeTokenHint")}
          isStored={connector?.hasToken ?? false}
          {...hold("token")}
        />
      )}
      <Switch label={t("trusted")} hint={t("trustedHint")} {...toggle("trusted")} />
      <ProjectFields {...form} />
      <Columns>
        <Field {...bind("connectTimeoutSeconds")} label={t("connectTimeout")}>
          <Input type="number" required min={1} />
        </Field>
        <Field {...bind("callTimeoutSeconds")} label={t("callTimeout")}>
          <Input type="number" required min={1} />
        </Field>
      </Columns>
      <SaveBar form={form} label={connector ? undefined : t("add")} />
      <Affected form={form} of={`/connectors/${connector?.id}`} />
    </Form>
  );
}

function ProgramFields({ bind, hold }: Fields<ConnectorValues>): ReactNode {
  const { t } = useTranslation("connectors");
  return (
    <>
      <Field {...bind("command")} label={t("command")} hint={t("commandHint")}>
        <CodeInput required placeholder="/opt/tracker/mcp" />
      </Field>
      <Field {...bind("args")} label={t("args")} hint={t("argsHint")}>
        <CodeBox rows={3} />
      </Field>
      <Variables {...hold("env")} />
    </>
  );
}

function ProjectFields({
  values: { allProjects, projectIds },
  set,
  toggle,
}: Fields<ConnectorValues>): ReactNode {
  const { t } = useTranslation(["connectors", "settings"]);
  const { data: projects = [] } = useProjects();
  return (
    <>
      <Switch label={t("allProjects")} hint={t("allProjectsHint")} {...toggle("allProjects")} />
      {!allProjects && (
        <Checkboxes
          legend={t("settings:projects.title")}
          items={projects}
          ids={projectIds}
          onChange={(projectIds) => set({ projectIds })}
        />
      )}
    </>
  );
}

function ForgeFields({ values, bind }: Fields<ConnectorValues>): ReactNode {
  const { t } = useTranslation(["connectors", "settings"]);
  const isRecognised = values.transport === "http" && isGitHubServer(values.url);
  return (
    <>
      <Field {...bind("forge")} label={t("settings:repository.forge")} hint={t("forgeHint")}>
        <Select>
          <option value="">{t(isRecognised ? "recognised" : "noForge")}</option>
          <Options of={FORGE_KINDS} label={(forge) => t(`settings:repository.forges.${forge}`)} />
        </Select>
      </Field>
      {values.forge !== "" && (
        <Columns>
          <Field {...bind("gitUrl")} label={t("gitUrl")} hint={t("gitUrlHint")}>
            <Input required inputMode="url" placeholder="https://git.example.com" />
          </Field>
          <Field
            {...bind("apiUrl")}
            label={t("settings:repository.apiUrl")}
            hint={t("settings:repository.apiUrlHint")}
          >
            <Input inputMode="url" />
          </Field>
        </Columns>
      )}
    </>
  );
}
