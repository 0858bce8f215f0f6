import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Connector } from "../../src/protocol/api/connectors.ts";
import { useProjects } from "../api/queries.ts";
import { Columns, SaveBar } from "../settings/layout.tsx";
import { FORGES } from "../settings/projects/repository.ts";
import { SecretField } from "../settings/SecretField.tsx";
import { useSave } from "../settings/useSave.ts";
import { Checkboxes } from "../ui/Checkboxes.tsx";
import { CodeBox, CodeInput, Field, Input, Select, Switch } from "../ui/Field.tsx";
import { type Fields, Form, useFields } from "../ui/Form.tsx";
import { Variables } from "./Variables.tsx";
import { type ConnectorValues, isGitHubServer, patchOf, takesToken, valuesOf } from "./values.ts";

interface ConnectorFormProps {
  connector?: Connector;
  onSaved(connector: Connector): unknown;
}

export function ConnectorForm({ connector, onSaved }: ConnectorFormProps): ReactNode {
  const { t } = useTranslation(["connectors", "settings"]);
  const fields = useFields(valuesOf(connector));
  const { values, set, bind } = fields;
  const save = useSave<Connector>("/connectors", connector?.id, (saved) => {
    set({ savedNames: [...new Set([...values.savedNames, ...saved.envNames])] });
    return onSaved(saved);
  });
  const patch = patchOf(values, connector?.args);
  const isHttp = values.transport === "http";
  return (
    <Form onSubmit={() => save.mutate(patch)}>
      <Columns>
        <Field label={t("settings:name")}>
          <Input required {...bind("name")} />
        </Field>
        <Field label={t("transport")}>
          <Select {...bind("transport")}>
            <option value="http">{t("transports.http")}</option>
            <option value="stdio">{t("transports.stdio")}</option>
          </Select>
        </Field>
      </Columns>
      {isHttp ? (
        <Field label={t("url")} hint={t("urlHint")}>
          <Input type="url" required placeholder="https://example.com/mcp" {...bind("url")} />
        </Field>
      ) : (
        <ProgramFields {...fields} />
      )}
      <ForgeFields {...fields} />
      {takesToken(values) && (
        <SecretField
          label={t("token")}
          hint={t(isHttp ? "tokenHint" : "forgeTokenHint")}
          isStored={connector?.hasToken ?? false}
          value={values.token}
          onChange={(token) => set({ token })}
        />
      )}
      <Switch
        label={t("trusted")}
        hint={t("trustedHint")}
        checked={values.trusted}
        onCheckedChange={(trusted) => set({ trusted })}
      />
      <ProjectFields {...fields} />
      <Columns>
        <Field label={t("connectTimeout")}>
          <Input type="number" required min={1} {...bind("connectTimeout")} />
        </Field>
        <Field label={t("callTimeout")}>
          <Input type="number" required min={1} {...bind("callTimeout")} />
        </Field>
      </Columns>
      <SaveBar save={save} patch={patch} label={connector ? undefined : t("add")} />
    </Form>
  );
}

function ProgramFields({ values, set, bind }: Fields<ConnectorValues>): ReactNode {
  const { t } = useTranslation("connectors");
  return (
    <>
      <Field label={t("command")} hint={t("commandHint")}>
        <CodeInput required placeholder="/opt/tracker/mcp" {...bind("command")} />
      </Field>
      <Field label={t("args")} hint={t("argsHint")}>
        <CodeBox rows={3} {...bind("args")} />
      </Field>
      <Variables variables={values.variables} onChange={(variables) => set({ variables })} />
    </>
  );
}

function ProjectFields({ values: { allProjects, projectIds }, set }: Fields<ConnectorValues>): ReactNode {
  const { t } = useTranslation(["connectors", "settings"]);
  const { data: projects = [] } = useProjects();
  return (
    <>
      <Switch
        label={t("allProjects")}
        hint={t("allProjectsHint")}
        checked={allProjects}
        onCheckedChange={(allProjects) => set({ allProjects })}
      />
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
      <Field label={t("settings:repository.forge")} hint={t("forgeHint")}>
        <Select {...bind("forge")}>
          <option value="">{t(isRecognised ? "recognised" : "noForge")}</option>
          {FORGES.map((forge) => (
            <option key={forge} value={forge}>
              {t(`settings:repository.forges.${forge}`)}
            </option>
          ))}
        </Select>
      </Field>
      {values.forge !== "" && (
        <Columns>
          <Field label={t("gitUrl")} hint={t("gitUrlHint")}>
            <Input required inputMode="url" placeholder="https://git.example.com" {...bind("gitUrl")} />
          </Field>
          <Field label={t("settings:repository.apiUrl")} hint={t("settings:repository.apiUrlHint")}>
            <Input inputMode="url" {...bind("apiUrl")} />
          </Field>
        </Columns>
      )}
    </>
  );
}
