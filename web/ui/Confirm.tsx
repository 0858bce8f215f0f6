import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Button } from "./Button.tsx";
import { Dialog } from "./Dialog.tsx";
import { ErrorNote } from "./ErrorNote.tsx";

interface ConfirmProps {
  title: string;
  consequence: string;
  label: string;
  /** `primary` where nothing is lost. */
  variant?: "danger" | "primary";
  /** While it cannot be done. */
  disabled?: boolean;
  children?: ReactNode;
  act(): Promise<unknown>;
  onClose(): void;
}

/** Asks before something is lost. A refusal keeps it open, with the reason. */
export function Confirm({
  title,
  consequence,
  label,
  variant = "danger",
  disabled,
  children,
  act,
  onClose,
}: ConfirmProps): ReactNode {
  const { t } = useTranslation();
  const action = useMutation({ mutationFn: () => act(), onSuccess: onClose });
  return (
    <Dialog open onOpenChange={onClose} title={title} description={consequence}>
      {children}
      <ErrorNote error={action.error} className="mb-4" />
      <div className="flex justify-end gap-2">
        <Button onClick={onClose}>{t("cancel")}</Button>
        <Button
          variant={variant}
          disabled={disabled}
          loading={action.isPending}
          onClick={() => action.mutate()}
        >
          {label}
        </Button>
      </div>
    </Dialog>
  );
}
