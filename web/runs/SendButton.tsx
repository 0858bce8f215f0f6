import type { ComponentProps, ReactNode } from "react";
import { Button } from "../ui/Button.tsx";
import { SEND_KEYS } from "../ui/keys.ts";

/** A button that shows the keys which press it from the box beside it. */
export function SendButton({ children, ...props }: ComponentProps<typeof Button>): ReactNode {
  return (
    <Button {...props}>
      {children}
      <kbd aria-hidden className="pointer-coarse:hidden font-normal font-sans text-xs max-sm:hidden">
        {SEND_KEYS}
      </kbd>
    </Button>
  );
}
