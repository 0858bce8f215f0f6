import { useBlocker } from "@tanstack/react-router";
import { Check } from "lucide-react";
import { type ReactNode, use, useImperativeHandle, useState } from "react";
import { useTranslation } from "react-i18next";
import { Button } from "../../ui/Button.tsx";
import { Confirm } from "../../ui/Confirm.tsx";
import { BeforeClosing } from "../../ui/Dialog.tsx";
import { ErrorNote } from "../../ui/ErrorNote.tsx";
import { Editing } from "../../ui/read-only.tsx";
import type { FormStatus } from "./useSettingsForm.ts";

interface SaveBarProps {
  form: FormStatus;
  label?: string;
  /** In place of "Saved". */
  done?: string;
  /** Further buttons. */
  children?: ReactNode;
}

export function SaveBar({ form, label, done, children }: SaveBarProps): ReactNode {
  const { t } = useTranslation("settings");
  return (
    <Editing>
      <ErrorNote error={form.error} />
      <div className="flex in-[[role=dialog]]:flex-row-reverse flex-wrap items-center gap-2">
        <Button type="submit" variant="primary" loading={form.isSaving}>
          {label ?? t("save")}
        </Button>
        {form.takeTheirs && <Button onClick={form.takeTheirs}>{t("useTheirs")}</Button>}
        {children}
        <span role="status" className="ml-1 flex items-center gap-1 text-added">
          {form.isSaved && done !== "" && (
            <>
              <Check className="size-4" />
              {done ?? t("saved")}
            </>
          )}
        </span>
      </div>
      {form.isEdited && <Unsaved isSaving={form.isSaving} />}
    </Editing>
  );
}

/** Asks before a link, Back, a reload or the closing of its dialog takes the form away. */
function Unsaved({ isSaving }: { isSaving: boolean }): ReactNode {
  const { t } = useTranslation("settings");
  const [closing, setClosing] = useState<{ close(): void }>();
  useImperativeHandle(use(BeforeClosing), () => (close: () => void) => setClosing({ close }), []);
  const { proceed, reset } = useBlocker({ shouldBlockFn: always, withResolver: true, disabled: isSaving });
  const leave = closing?.close ?? proceed;
  if (!leave) return null;
  return (
    <Confirm
      title={t("leave.title")}
      consequence={t("leave.consequence")}
      label={t("leave.action")}
      act={async () => leave()}
      onClose={() => (closing ? setClosing(undefined) : reset?.())}
    />
  );
}

const always = (): boolean => true;
