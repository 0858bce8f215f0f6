import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Protection, ProtectionName, Protections } from "../../src/protocol/api/rules.ts";
import { SaveBar } from "../settings/form/SaveBar.tsx";
import { useSettingsForm } from "../settings/form/useSettingsForm.ts";
import { Section } from "../settings/layout.tsx";
import { useProject } from "../settings/projects/ProjectPage.tsx";
import { Button } from "../ui/Button.tsx";
import { Composer } from "../ui/Composer.tsx";
import { Confirm } from "../ui/Confirm.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { ErrorNote } from "../ui/ErrorNote.tsx";
import { CODE, Field, Switch } from "../ui/Field.tsx";
import { Form } from "../ui/Form.tsx";
import { Editing, useReadOnly } from "../ui/read-only.tsx";
import { asTyped, pathsIn } from "../ui/typed-paths.ts";
import { changeProtection } from "./api.ts";
import { Entries } from "./RuleRow.tsx";

export function ProtectionList({ protections }: { protections: Protections }): ReactNode {
  const { t } = useTranslation("rules");
  return (
    <Section title={t("protections.title")} hint={t("protections.hint")}>
      {(Object.keys(protections) as ProtectionName[]).map((name) => (
        <ProtectionRow key={name} name={name} {...protections[name]} />
      ))}
    </Section>
  );
}

function ProtectionRow({ name, enabled, except }: Protection & { name: ProtectionName }): ReactNode {
  const { t } = useTranslation("rules");
  const { id } = useProject();
  const [open, setOpen] = useState<"off" | "except">();
  const close = (): void => setOpen(undefined);
  const turn = (enabled: boolean): Promise<unknown> => changeProtection(id, name, () => ({ enabled }));
  const turnOn = useMutation({ mutationFn: () => turn(true) });
  const label = t(`protections.${name}.name`);
  return (
    <fieldset aria-label={label} disabled={useReadOnly()} className="flex min-w-0 flex-col gap-2">
      <div className="flex items-start justify-between gap-3">
        <Switch
          label={label}
          hint={t(`protections.${name}.hint`)}
          checked={enabled}
          onCheckedChange={(isOn) => (isOn ? turnOn.mutate() : setOpen("off"))}
        />
        <Editing>
          <Button size="sm" onClick={() => setOpen("except")}>
            {t("protections.exceptions")}
          </Button>
        </Editing>
      </div>
      {except.length > 0 && (
        <dl className="flex gap-2 pl-12 text-xs leading-5">
          <dt className="text-ink-muted">{t("fields.except")}</dt>
          <Entries text={except.join("\n")} />
        </dl>
      )}
      <ErrorNote error={turnOn.error} />
      {open === "off" && (
        <Confirm
          title={t("protections.confirmOff", { name: label })}
          consequence={t(`protections.${name}.off`)}
          label={t("protections.turnOff")}
          act={() => turn(false)}
          onClose={close}
        />
      )}
      <Dialog open={open === "except"} onOpenChange={close} title={label}>
        <Exceptions name={name} saved={except} onClose={close} />
      </Dialog>
    </fieldset>
  );
}

interface ExceptionsProps {
  name: ProtectionName;
  saved: string[];
  onClose(): void;
}

function Exceptions({ name, saved, onClose }: ExceptionsProps): ReactNode {
  const { t } = useTranslation(["rules", "ui"]);
  const { id } = useProject();
  const form = useSettingsForm({
    saved,
    valuesOf: (except = []) => ({ except: except.map(asTyped).join("\n") }),
    bodyOf: ({ except }) => ({ except: pathsIn(except) }),
    send: (decide) => changeProtection(id, name, ({ except }) => decide(except).whole),
    onSaved: onClose,
  });
  const { values, set, bind } = form;
  return (
    <Form {...form.props}>
      <Field {...bind("except")} label={t("fields.except")} hint={t("hints.globs")}>
        <Composer
          rows={4}
          autoFocus
          {...CODE}
          placeholder={t("example", { example: "test/fixtures" })}
          value={values.except}
          onChange={(except) => set({ except })}
        />
      </Field>
      <SaveBar form={form}>
        <Button onClick={onClose}>{t("ui:cancel")}</Button>
      </SaveBar>
    </Form>
  );
}
