import type { ReactNode } from "react";
import type { StartRun } from "../../src/protocol/commands.ts";

interface StartRunDialogProps {
  open: boolean;
  onOpenChange(open: boolean): void;
  initial?: Partial<StartRun>;
}

export function StartRunDialog(_props: StartRunDialogProps): ReactNode {
  return null;
}
