import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { FORGE_KINDS } from "../../../src/protocol/forge-facts.ts";
import { useMe } from "../../people/access.tsx";
import { Field, Input, Options, Select } from "../../ui/Field.tsx";
import type { Fields } from "../../ui/Form.tsx";
import { Warning } from "../../ui/Warning.tsx";
import { Columns } from "../layout.tsx";
import { SecretField } from "../SecretField.tsx";
import {
  hasRemoteSettings,
  isForgeUnknown,
  isOnGitHub,
  type RepositoryValues,
  usesApp,
  withUrl,
} from "./repository.ts";

interface RepositoryFieldsProps {
  fields: Fields<RepositoryValues>;
  saved?: RepositoryValues;
  /** The token or the key that the form asks for is stored already. */
  isStored: boolean;
  /** A stored token is about to be lost. */
  dropsToken?: boolean;
  required?: boolean;
}

export function RepositoryFields({
  fields: { values, set, bind, hold },
  saved,
  isStored,
  dropsToken,
  required,
}: RepositoryFieldsProps): ReactNode {
  const { t } = useTranslation("settings");
  const { isAdmin } = useMe();
  const isRemote = hasRemoteSettings(values);
  const remoteHint = isAdmin ? "repository.urlHint" : "repository.httpHint";
  const rights = values.forge === "" ? "" : t(`repository.rights.${values.forge}`);
  return (
    <>
      <Field
        {...bind("url")}
        label={t("repository.url")}
        hint={t(isRemote ? remoteHint : "repository.localHint")}
      >
        <Input
          required={required}
          spellCheck={false}
          autoCapitalize="off"
          placeholder="https://github.com/owner/name"
          onChange={({ target }) => set(withUrl(values, target.value, saved))}
        />
      </Field>
      {dropsToken && <Warning>{t("repository.tokenDropped")}</Warning>}
      {isRemote && (
        <>
          <Columns>
            <Field {...bind("forge")} label={t("repository.forge")} hint={t("repository.forgeHint")}>
              <Select>
                <option value="">{t("repository.detect")}</option>
                <Options of={FORGE_KINDS} label={(forge) => t(`repository.forges.${forge}`)} />
              </Select>
            </Field>
            <Field {...bind("apiUrl")} label={t("repository.apiUrl")} hint={t("repository.apiUrlHint")}>
              <Input inputMode="url" />
            </Field>
          </Columns>
          {isForgeUnknown(values) && <Warning>{t("repository.undetected")}</Warning>}
          {isOnGitHub(values) && (
            <Field {...bind("signIn")} label={t("repository.signIn")}>
              <Select>
                <option value="app">{t("repository.app")}</option>
                <option value="token">{t("repository.personal")}</option>
              </Select>
            </Field>
          )}
          {usesApp(values) ? (
            <Columns>
              <Field {...bind("appId")} label={t("repository.appId")} hint={t("repository.appIdHint")}>
                <Input required spellCheck={false} />
              </Field>
              <Field
                {...bind("privateKey")}
                label={t("repository.privateKey")}
                hint={t("repository.privateKeyHint")}
              >
                <Input
                  type="password"
                  autoComplete="new-password"
                  required={!isStored}
                  placeholder={isStored ? t("secret.stored") : undefined}
                />
              </Field>
            </Columns>
          ) : (
            <SecretField
              label={t("repository.token")}
              hint={`${t("repository.tokenHint")} ${rights}`}
              isStored={isStored}
              {...hold("token")}
            />
          )}
        </>
      )}
      <Field {...bind("baseBranch")} label={t("repository.baseBranch")} hint={t("repository.baseBranchHint")}>
        <Input spellCheck={false} autoCapitalize="off" />
      </Field>
    </>
  );
}
