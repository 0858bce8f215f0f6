import { type ComponentProps, type ReactNode, useImperativeHandle, useLayoutEffect, useRef } from "react";
import { cx } from "./cx.ts";
import { Textarea } from "./Field.tsx";
import { isComposing, isSendKey } from "./keys.ts";

interface ComposerProps extends Omit<ComponentProps<"textarea">, "value" | "onChange"> {
  value: string;
  onChange(text: string): void;
  /** Called on Cmd/Ctrl+Enter, even when the box is empty. */
  onSend?(): void;
}

/** The one box for writing to the agent. It grows from `rows` with its text, and Enter is always a new line. */
export function Composer({
  value,
  onChange,
  onSend,
  onKeyDown,
  rows = 1,
  className,
  ref,
  ...props
}: ComposerProps): ReactNode {
  const box = useRef<HTMLTextAreaElement>(null);
  useImperativeHandle<HTMLTextAreaElement | null, HTMLTextAreaElement | null>(ref, () => box.current, []);

  useLayoutEffect(() => {
    const element = box.current;
    if (!element) return;
    element.style.height = "";
    const borders = element.offsetHeight - element.clientHeight;
    if (value !== "" && element.scrollHeight > 0)
      element.style.height = `${element.scrollHeight + borders}px`;
  }, [value]);

  return (
    <Textarea
      ref={box}
      rows={rows}
      value={value}
      aria-keyshortcuts={onSend && "Control+Enter Meta+Enter"}
      className={cx("max-h-[40dvh] resize-none", className)}
      onChange={(event) => onChange(event.target.value)}
      onKeyDown={(event) => {
        if (isSendKey(event)) {
          event.preventDefault();
          if (!event.repeat) onSend?.();
        } else if (!isComposing(event)) onKeyDown?.(event);
      }}
      {...props}
    />
  );
}
