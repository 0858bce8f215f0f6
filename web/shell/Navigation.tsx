import { Link, useLocation } from "@tanstack/react-router";
import { ChevronDown } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useNeedsYouCount } from "../run-list/queries.ts";
import { Badge } from "../ui/Badge.tsx";
import { cx } from "../ui/cx.ts";
import { MENU, MENU_ITEM } from "./Menu.tsx";
import { useTabAlert } from "./useTabAlert.ts";

const LINK =
  "flex h-8 pointer-coarse:h-11 pointer-coarse:min-w-11 pointer-coarse:rounded-[6px/12px] pointer-coarse:border-transparent pointer-coarse:border-y-6 bg-clip-padding shrink-0 items-center justify-center gap-1.5 rounded-md px-1.5 font-medium -outline-offset-2 max-sm:text-[13px] sm:px-2.5";

/** On a narrow screen these fold into a menu. */
const SETTINGS = ["profiles", "agents", "providers", "connectors", "people", "audit"] as const;

export function Navigation({ isAdmin }: { isAdmin: boolean }): ReactNode {
  const { t } = useTranslation("shell");
  const section = useLocation({ select: ({ pathname }) => pathname.split("/")[1] || "runs" });
  const needsYou = useNeedsYouCount();
  useTabAlert(needsYou);
  const classOf = (...names: string[]): string =>
    cx(LINK, names.includes(section) ? "bg-hover" : "text-ink-muted hover:text-ink");
  return (
    <nav aria-label={t("navigation")} className="flex min-w-0 sm:gap-1">
      <div className="flex min-w-0 overflow-x-auto sm:gap-1">
        <Link to="/" className={classOf("runs")}>
          {t("sections.runs")}
        </Link>
        <Link to="/projects" className={classOf("projects")}>
          {t("sections.projects")}
        </Link>
        {isAdmin ? (
          <>
            {SETTINGS.map((name) => (
              <Link key={name} to={`/${name}`} className={cx(classOf(name), "max-lg:hidden")}>
                {t(`sections.${name}`)}
              </Link>
            ))}
            <More className={cx(classOf(...SETTINGS), "lg:hidden")} />
          </>
        ) : (
          <Link to="/profiles" className={classOf("profiles")}>
            {t("sections.profiles")}
          </Link>
        )}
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

function More({ className }: { className: string }): ReactNode {
  const { t } = useTranslation("shell");
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger className={className}>
        {t("more")}
        <ChevronDown className="size-3.5" />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content sideOffset={6} className={cx(MENU, "w-44 p-1")}>
          {SETTINGS.map((name) => (
            <DropdownMenu.Item key={name} asChild className={MENU_ITEM}>
              <Link to={`/${name}`}>{t(`sections.${name}`)}</Link>
            </DropdownMenu.Item>
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
