import { Link, useLocation } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useNeedsYouCount } from "../run-list/queries.ts";
import { Badge } from "../ui/Badge.tsx";
import { cx } from "../ui/cx.ts";
import { useTabAlert } from "./useTabAlert.ts";

const LINK =
  "flex h-8 pointer-coarse:h-10 shrink-0 items-center gap-1.5 rounded-md px-1.5 font-medium -outline-offset-2 max-sm:text-[13px] sm:px-2.5";

const SETTINGS = ["projects", "profiles", "providers"] as const;

export function Navigation(): ReactNode {
  const { t } = useTranslation("shell");
  const section = useLocation({ select: ({ pathname }) => pathname.split("/")[1] || "runs" });
  const needsYou = useNeedsYouCount();
  useTabAlert(needsYou);
  const classOf = (name: string): string =>
    cx(LINK, name === section ? "bg-hover" : "text-ink-muted hover:text-ink");
  return (
    <nav aria-label={t("navigation")} className="flex min-w-0 sm:gap-1">
      <div className="flex min-w-0 overflow-x-auto sm:gap-1">
        <Link to="/" className={classOf("runs")}>
          {t("sections.runs")}
        </Link>
        {SETTINGS.map((name) => (
          <Link key={name} to={`/${name}`} className={classOf(name)}>
            {t(`sections.${name}`)}
          </Link>
        ))}
      </div>
      {needsYou && (
        <Link to="/" className={LINK} aria-label={t("needsYou", { runs: needsYou })}>
          <Badge tone="amber">
            <span className="max-sm:hidden">{t("needsYou", { runs: needsYou })}</span>
            <span className="sm:hidden">{needsYou}</span>
          </Badge>
        </Link>
      )}
    </nav>
  );
}
