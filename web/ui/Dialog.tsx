import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import { createContext, type ReactNode, type RefObject, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { IconButton } from "./Button.tsx";

/** Sent on the document when a dialog has closed, and has given the focus back if its opener is still there. */
export const DIALOG_CLOSED = "dialogclosed";

type Ask = (close: () => void) => void;

/** Where a form with unsaved text leaves the question that must come before its dialog closes. */
export const BeforeClosing = createContext<RefObject<Ask | null> | null>(null);

interface PanelProps {
  title: string;
  description?: string;
  children: ReactNode;
}

/** Its children exist only while it is open. A click outside leaves it open, so a slip loses no typing. */
export function Dialog({
  open,
  onOpenChange,
  ...panel
}: PanelProps & { open: boolean; onOpenChange(open: boolean): void }): ReactNode {
  const ask = useRef<Ask>(null);
  const close = (): void => onOpenChange(false);
  return (
    <Radix.Root open={open} onOpenChange={() => (ask.current ? ask.current(close) : close())}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-50 overflow-y-auto bg-black/45 p-3 sm:py-[10vh]">
          <BeforeClosing value={ask}>
            <Panel {...panel} />
          </BeforeClosing>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}

function Panel({ title, description, children }: PanelProps): ReactNode {
  const { t } = useTranslation();
  // Read while first rendering, before a child takes the focus.
  const [opener] = useState(document.activeElement);
  return (
    <Radix.Content
      className="relative mx-auto w-full max-w-xl rounded-xl border bg-surface-raised p-5 shadow-2xl outline-none"
      onInteractOutside={(event) => event.preventDefault()}
      onEscapeKeyDown={(event) => event.isComposing && event.preventDefault()}
      onCloseAutoFocus={() => {
        if (opener instanceof HTMLElement) opener.focus();
        document.dispatchEvent(new Event(DIALOG_CLOSED));
      }}
      {...(description === undefined && { "aria-describedby": undefined })}
    >
      <Radix.Title className="wrap-anywhere pr-8 font-semibold text-base">{title}</Radix.Title>
      {description && <Radix.Description className="mt-1 text-ink-muted">{description}</Radix.Description>}
      <div className="mt-4">{children}</div>
      <div className="absolute top-4 right-4 pointer-coarse:top-2.5 pointer-coarse:right-2.5">
        <Radix.Close asChild>
          <IconButton label={t("close")}>
            <X />
          </IconButton>
        </Radix.Close>
      </div>
    </Radix.Content>
  );
}
