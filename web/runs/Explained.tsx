import { Popover } from "radix-ui";
import type { ReactNode } from "react";
import { cx } from "../ui/cx.ts";

interface ExplainedProps {
  lines: string[];
  className?: string;
  children: ReactNode;
}

/** A figure that says what it means when pressed, since a phone and a keyboard cannot hover. */
export function Explained({ lines, className, children }: ExplainedProps): ReactNode {
  return (
    <Popover.Root>
      <Popover.Trigger
        title={lines.join("\n")}
        className={cx(
          "-my-2 pointer-coarse:-my-3.5 rounded py-2 pointer-coarse:py-3.5 text-xs tabular-nums -outline-offset-2",
          className,
        )}
      >
        {children}
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          aria-label={lines[0]}
          collisionPadding={16}
          className="z-50 max-w-72 space-y-1 rounded-lg border bg-surface-raised px-3 py-2 text-xs shadow-lg"
        >
          {lines.map((line) => (
            <p key={line}>{line}</p>
          ))}
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
