import { Check, Copy } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { IconButton } from "./Button.tsx";

/** A command or token to take elsewhere. */
export function Copyable({ text }: { text: string }): ReactNode {
  const { t } = useTranslation();
  const code = useRef<HTMLElement>(null);
  const [copied, setCopied] = useState<string>();

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(text);
    } catch {
      // Plain HTTP has no clipboard, so select the text for the person to copy.
      if (code.current) getSelection()?.selectAllChildren(code.current);
    }
  }

  return (
    <div className="flex items-center gap-2 rounded-md border bg-surface-sunken py-1 pr-1 pl-3 text-left text-ink">
      <code ref={code} className="wrap-anywhere min-w-0 flex-1 select-all text-[13px]">
        {text}
      </code>
      <IconButton size="sm" label={t(copied === text ? "copied" : "copy")} onClick={copy}>
        {copied === text ? <Check /> : <Copy />}
      </IconButton>
    </div>
  );
}
