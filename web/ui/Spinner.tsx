import { LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";

export function Spinner(): ReactNode {
  const { t } = useTranslation();
  return (
    <span role="status" aria-label={t("loading")} className="inline-flex text-ink-muted">
      <LoaderCircle className="size-4 motion-safe:animate-spin" />
    </span>
  );
}

/** Stands in for a whole view or list. It comes late, so that a quick answer does not make it flash. */
export function Loading(): ReactNode {
  return (
    <div className="grid flex-1 place-items-center p-12 transition-opacity delay-200 starting:opacity-0">
      <Spinner />
    </div>
  );
}
