import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Account } from "../../src/protocol/accounts.ts";
import { buttonClass } from "../ui/Button.tsx";
import { useMe } from "./access.tsx";

/** For an admin whose only way in is a link from the command line. */
export function PasswordNudge({ accounts }: { accounts: Account[] }): ReactNode {
  const { t } = useTranslation(["people", "settings"]);
  const me = useMe();
  if (me.hasPassword || accounts.find(({ id }) => id === me.id)?.usesOidc) return null;
  return (
    <div className="flex flex-wrap items-center gap-3 rounded-lg bg-accent-soft px-4 py-3">
      <p className="flex-1 basis-64">{t("nudge")}</p>
      <Link to="/account" className={buttonClass()}>
        {t("settings:password.set")}
      </Link>
    </div>
  );
}
