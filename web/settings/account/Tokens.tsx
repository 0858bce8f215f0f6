import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { type ApiToken, scopesOf } from "../../../src/protocol/accounts.ts";
import { useList } from "../../api/queries.ts";
import { useMe } from "../../people/access.tsx";
import { Button } from "../../ui/Button.tsx";
import { Copyable } from "../../ui/Copyable.tsx";
import { ErrorNote } from "../../ui/ErrorNote.tsx";
import { Field, Input, Select } from "../../ui/Field.tsx";
import { Form, useFields } from "../../ui/Form.tsx";
import { formatDateTime, formatRelative } from "../../ui/format.ts";
import { Loaded } from "../../ui/Loaded.tsx";
import { useNow } from "../../ui/useNow.ts";
import { DeleteButton } from "../DeleteButton.tsx";
import { Columns, Rows, Section } from "../layout.tsx";
import { useSave } from "../useSave.ts";

const LIFETIMES = [7, 30, 90, 365];

export function Tokens(): ReactNode {
  const { t } = useTranslation("settings");
  const tokens = useList<ApiToken>("/tokens");
  const now = useNow(60_000);
  const me = useMe();
  const { values, set, bind } = useFields({ name: "", scope: "write" as ApiToken["scope"], days: "90" });
  const { name, scope, days } = values;
  const create = useSave<ApiToken & { token: string }>("/tokens", undefined, () => set({ name: "" }));
  const fresh = tokens.data?.some(({ id }) => id === create.data?.id) && create.data;
  return (
    <Section title={t("tokens.title")} hint={t("tokens.hint")}>
      <Form onSubmit={() => create.mutate({ name, scope, expiresInDays: Number(days) })}>
        <Columns>
          <Field label={t("tokens.scope")} hint={t(`tokens.scopeHints.${scope}`)}>
            <Select {...bind("scope")}>
              {scopesOf(me).map((each) => (
                <option key={each} value={each}>
                  {t(`tokens.scopes.${each}`)}
                </option>
              ))}
            </Select>
          </Field>
          <Field label={t("tokens.lifetime")}>
            <Select {...bind("days")}>
              {LIFETIMES.map((count) => (
                <option key={count} value={count}>
                  {t("tokens.days", { days: count })}
                </option>
              ))}
            </Select>
          </Field>
        </Columns>
        <Field label={t("tokens.name")}>
          <div className="flex gap-2">
            <Input required {...bind("name")} />
            <Button type="submit" loading={create.isPending}>
              {t("tokens.create")}
            </Button>
          </div>
        </Field>
        <ErrorNote error={create.error} />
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
