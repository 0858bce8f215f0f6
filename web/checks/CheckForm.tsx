import type { ComponentProps, ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { CHECK_LIMITS, Check } from "../../src/protocol/api/check-settings.ts";
import { SaveBar } from "../settings/form/SaveBar.tsx";
import { useSettingsForm } from "../settings/form/useSettingsForm.ts";
import { Columns } from "../settings/layout.tsx";
import { numberOrNull } from "../settings/patch.ts";
import { useProject } from "../settings/projects/ProjectPage.tsx";
import { CodeBox, CodeInput, Field, Input, Switch } from "../ui/Field.tsx";
import { Form } from "../ui/Form.tsx";
import { replaceCheck } from "./api.ts";

// Importing the server's values would bring its schemas along. The types hold these equal to them.
const SECONDS: typeof CHECK_LIMITS.timeoutSeconds = { min: 1, default: 600, max: 3_600 };
const MEGABYTES: typeof CHECK_LIMITS.memoryMb = { min: 64, default: 2_048, max: 65_536 };

export function CheckForm({ check, onSaved }: { check: Check | undefined; onSaved(): void }): ReactNode {
  const { t } = useTranslation(["checks", "settings"]);
  const project = useProject();
  const form = useSettingsForm({
    saved: check,
    valuesOf: (saved) => ({
      name: saved?.name ?? "",
      command: saved?.command ?? "",
      folder: saved?.folder ?? "",
      required: saved?.required ?? false,
      fixer: saved?.fixer ?? false,
      timeoutSeconds: String(saved?.timeoutSeconds ?? ""),
      memoryMb: String(saved?.memoryMb ?? ""),
    }),
    bodyOf: (values): Check => ({
      ...values,
      folder: values.folder.trim() || undefined,
      timeoutSeconds: numberOrNull(values.timeoutSeconds) ?? undefined,
      memoryMb: numberOrNull(values.memoryMb) ?? undefined,
    }),
    send: (decide) => replaceCheck(project.id, check?.name, (current) => decide(current).whole),
    onSaved,
  });
  const { bind, toggle } = form;
  return (
    <Form {...form.props}>
      <Columns>
        <Field {...bind("name")} label={t("settings:name")}>
          <Input autoFocus required placeholder="test" />
        </Field>
        <Field {...bind("folder")} label={t("folder")}>
          <CodeInput placeholder={t("root")} />
        </Field>
      </Columns>
      <Field {...bind("command")} label={t("command")} hint={t("commandHint")}>
        <CodeBox required placeholder="npm test" />
      </Field>
      <Switch label={t("required")} hint={t("requiredHint")} {...toggle("required")} />
      <Switch label={t("fixer")} hint={t("fixerHint")} {...toggle("fixer")} />
      <Columns>
        <Field {...bind("timeoutSeconds")} label={t("timeout")}>
          <Input {...numberWithin(SECONDS)} />
        </Field>
        <Field {...bind("memoryMb")} label={t("memory")}>
          <Input {...numberWithin(MEGABYTES)} />
        </Field>
      </Columns>
      <SaveBar form={form} label={check ? undefined : t("add")} />
    </Form>
  );
}

function numberWithin(limit: Record<"min" | "default" | "max", number>): ComponentProps<"input"> {
  return { type: "number", min: limit.min, max: limit.max, placeholder: String(limit.default) };
}
