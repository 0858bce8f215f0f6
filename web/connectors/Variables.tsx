import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Button, IconButton } from "../ui/Button.tsx";
import { CodeInput, FieldError, Input } from "../ui/Field.tsx";
import type { Held } from "../ui/Form.tsx";
import type { Variable } from "./values.ts";

export function Variables({ name, error, value: variables, onChange }: Held<Variable[]>): ReactNode {
  const { t } = useTranslation(["connectors", "settings"]);
  const change = (key: number, fields: Partial<Variable>): void =>
    onChange(variables.map((each) => (each.key === key ? { ...each, ...fields } : each)));
  function add(): void {
    const key = (variables.at(-1)?.key ?? 0) + 1;
    onChange([...variables, { key, name: "", value: "", isStored: false }]);
  }
  return (
    <fieldset name={name} className="flex min-w-0 flex-col gap-2">
      <legend className="mb-1.5 font-medium">{t("env.title")}</legend>
      {variables
        .filter(({ isRemoved }) => !isRemoved)
        .map(({ key, name, value, isStored }) => (
          <div key={key} className="flex gap-2">
            <CodeInput
              required
              autoFocus={name === ""}
              readOnly={isStored}
              pattern="[A-Za-z_]\w*"
              title={t("env.nameRule")}
              aria-label={t("env.name")}
              placeholder="API_KEY"
              value={name}
              onChange={({ target }) => change(key, { name: target.value })}
            />
            <Input
              type="password"
              autoComplete="new-password"
              aria-label={t("env.valueOf", { name })}
              placeholder={t(isStored ? "settings:secret.stored" : "env.value")}
              value={value}
              onChange={({ target }) => change(key, { value: target.value })}
            />
            <IconButton label={t("env.remove", { name })} onClick={() => change(key, { isRemoved: true })}>
              <X />
            </IconButton>
          </div>
        ))}
      <FieldError label={t("env.title")} error={error} />
      <Button size="sm" className="self-start" onClick={add}>
        <Plus />
        {t("env.add")}
      </Button>
      <p className="text-ink-muted text-xs">{t("env.hint")}</p>
    </fieldset>
  );
}
