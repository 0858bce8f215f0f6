import { History } from "lucide-react";
import { type ReactNode, use } from "react";
import { useTranslation } from "react-i18next";
import type { Write } from "../../../src/protocol/run/writes.ts";
import { useShortcuts } from "../../shortcuts/bindings.ts";
import { IconButton } from "../../ui/Button.tsx";
import { useReadOnly } from "../../ui/read-only.tsx";
import { RowAction } from "../feed/Row.tsx";
import { RewindContext } from "../RunContext.tsx";

interface RewindButtonProps {
  write: Write;
  /** The write's number, for where several are on show and "this edit" would not say which. */
  edit?: number;
  inRow?: boolean;
  /** Of the many on the page, this is the one that the shortcut presses. */
  takesKey?: boolean;
}

/** Absent for work that was carried over, which no step of this run made, and while the run publishes. */
export function RewindButton({ write, edit, inRow = false, takesKey = false }: RewindButtonProps): ReactNode {
  const { t } = useTranslation("runs");
  const openRewind = use(RewindContext);
  const isReadOnly = useReadOnly();
  const isOffered = write.call !== undefined && openRewind !== undefined && !isReadOnly;
  useShortcuts({ rewind: isOffered && takesKey && (() => openRewind(write)) });
  if (!isOffered) return null;
  const label = edit === undefined ? t("rewind.title") : t("rewind.numbered", { edit });
  return inRow ? (
    <RowAction label={label} onClick={() => openRewind(write)}>
      <History />
    </RowAction>
  ) : (
    <IconButton size="sm" label={label} onClick={() => openRewind(write)}>
      <History />
    </IconButton>
  );
}
