import { Link, Outlet } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useMe } from "../api/queries.ts";
import { buttonClass } from "../ui/Button.tsx";
import { Loaded } from "../ui/Loaded.tsx";
import { Menu } from "./Menu.tsx";
import { Navigation } from "./Navigation.tsx";
import { NotifyButton } from "./NotifyButton.tsx";
import { SignedOut } from "./SignedOut.tsx";

/** The bar across the top. The view below it gets the rest of the viewport, and scrolls by itself. */
export function Frame(): ReactNode {
  const { t } = useTranslation("shell");
  const me = useMe();
  return (
    <div className="flex h-dvh flex-col">
      <div className="fixed top-2 left-2 z-50 not-focus-within:-translate-y-20">
        <a href="#main" className={buttonClass()}>
          {t("skip")}
        </a>
      </div>
      <header className="flex h-12 shrink-0 items-center gap-1.5 border-b bg-surface-raised px-3 sm:gap-5 sm:px-4">
        <Link to="/" className="flex shrink-0 items-center gap-2 rounded font-semibold tracking-tight">
          <img src="/favicon.svg" alt="" className="size-6" />
          <span className="max-sm:sr-only">Ridealong</span>
        </Link>
        {me.data && <Navigation />}
        <div className="ml-auto flex sm:gap-1">
          {me.data && <NotifyButton />}
          <Menu user={me.data ?? undefined} />
        </div>
      </header>
      <main id="main" tabIndex={-1} className="flex min-h-0 flex-1 flex-col outline-none">
        <Loaded query={me}>{(user) => (user ? <Outlet /> : <SignedOut />)}</Loaded>
      </main>
    </div>
  );
}
