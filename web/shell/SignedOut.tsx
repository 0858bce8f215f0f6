import { useSearch } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Copyable } from "../ui/Copyable.tsx";
import { ErrorNote } from "../ui/ErrorNote.tsx";
import { useTitle } from "../ui/useTitle.ts";

export function SignedOut(): ReactNode {
  const { t } = useTranslation("shell");
  const { login } = useSearch({ strict: false });
  useTitle(t("signIn.title"));
  return (
    <div className="mx-auto flex w-full max-w-md flex-col gap-3 overflow-y-auto px-4 py-[12vh]">
      <h1 className="font-semibold text-xl tracking-tight">{t("signIn.title")}</h1>
      <ErrorNote error={login === "expired" && t("signIn.expired")} />
      <p className="text-ink-muted">{t("signIn.how")}</p>
      <Copyable text="ridealong login-link" />
      <p className="text-ink-muted">{t("signIn.fromClone")}</p>
      <Copyable text="npx ridealong login-link" />
    </div>
  );
}
