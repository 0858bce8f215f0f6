import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { type ApiToken, scopesOf } from "../../../src/protocol/accounts.ts";
import { useList } from "../../api/queries.ts";
import { useMe } from "../../people/access.tsx";
import { Copyable } from "../../ui/Copyable.tsx";
import { Field, Input, Options, Select } from "../../ui/Field.tsx";
import { Form } from "../../ui/Form.tsx";
import { formatDateTime, formatRelative } from "../../ui/format.ts";
import { Loaded } from "../../ui/Loaded.tsx";
import { useNow } from "../../ui/useNow.ts";
import { DeleteButton } from "../DeleteButton.tsx";
import { SaveBar } from "../form/SaveBar.tsx";
import { inList, useSettingsForm } from "../form/useSettingsForm.ts";
import { Columns, Rows, Section } from "../layout.tsx";

const LIFETIMES = [7, 30, 90, 365];

export function Tokens(): ReactNode {
  const { t } = useTranslation("settings");
  const tokens = useList<ApiToken>("/tokens");
  const now = useNow(60_000);
  const me = useMe();
  const [created, setCreated] = useState<ApiToken & { token: string }>();
  const form = useSettingsForm({
    saved: undefined,
    valuesOf: () => ({ name: "", scope: "write" as ApiToken["scope"], days: "90" }),
    bodyOf: ({ name, scope, days }) => ({ name, scope, expiresInDays: Number(days) }),
    send: inList<ApiToken & { token: string }>("/tokens"),
    onSaved: (token) => setCreated(token),
  });
  const { values, bind } = form;
  const { scope } = values;
  const fresh = tokens.data?.some(({ id }) => id === created?.id) && created;
  return (
    <Section title={t("tokens.title")} hint={t("tokens.hint")}>
      <Form {...form.props}>
        <Columns>
          <Field {...bind("scope")} label={t("tokens.scope")} hint={t(`tokens.scopeHints.${scope}`)}>
            <Select>
              <Options of={scopesOf(me)} label={(each) => t(`tokens.scopes.${each}`)} />
            </Select>
          </Field>
          <Field {...bind("days")} label={t("tokens.lifetime")}>
            <Select>
              <Options of={LIFETIMES} label={(count) => t("tokens.days", { days: count })} />
            </Select>
          </Field>
        </Columns>
        <Field {...bind("name")} label={t("tokens.name")}>
          <Input required />
        </Field>
        <SaveBar form={form} label={t("tokens.create")} done="" />
      </Form>
      {fresh && (
        <div role="status" className="flex flex-col gap-2 rounded-md bg-accent-soft p-3">
          <p>{t("tokens.shownOnce")}</p>
          <Copyable text={fresh.token} />
        </div>
      )}
      <Loaded query={tokens}>
        {(items) =>
          items.length === 0 ? (
            <p className="text-ink-muted">{t("tokens.empty")}</p>
          ) : (
            <Rows>
              {items.map((token) => (
                <li key={token.id} className="flex items-center gap-3 px-3 py-2">
                  <div className="min-w-0 flex-1">
                    <p className="truncate font-medium">{token.name}</p>
                    <p className="text-ink-muted text-xs">
                      {t(`tokens.scopes.${token.scope}`)}
                      {" · "}
                      {t("tokens.expires", { time: formatDateTime(token.expiresAt) })}
                      {" · "}
                      {token.lastUsedAt
                        ? t("tokens.lastUsed", { time: formatRelative(token.lastUsedAt, now) })
                        : t("tokens.unused")}
                    </p>
                  </div>
                  <DeleteButton list="/tokens" item={token} consequence={t("tokens.deleting")} />
                </li>
              ))}
            </Rows>
          )
        }
      </Loaded>
    </Section>
  );
}
