import { Link, Outlet, useMatch } from "@tanstack/react-router";
import { Activity, type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Me } from "../../src/protocol/accounts.ts";
import { useList } from "../api/queries.ts";
import { useSession } from "../api/session.ts";
import { GuardedOutlet, MeContext } from "../people/access.tsx";
import { Shortcuts } from "../shortcuts/Shortcuts.tsx";
import { SignInPage } from "../sign-in/SignInPage.tsx";
import { buttonClass } from "../ui/Button.tsx";
import { Loaded } from "../ui/Loaded.tsx";
import { Menu } from "./Menu.tsx";
import { Navigation } from "./Navigation.tsx";
import { NotifyButton } from "./NotifyButton.tsx";

const ROLES_POLL_MS = 10_000;

/** The bar across the top. The view below it gets the rest of the viewport, and scrolls by itself. */
export function Frame(): ReactNode {
  const { t } = useTranslation("shell");
  const session = useSession();
  const isPublic = useMatch({ from: "/set-password", shouldThrow: false, select: () => true });
  const me = session.data ?? undefined;
  return (
    <div className="flex h-dvh flex-col">
      <div className="fixed top-2 left-2 z-50 not-focus-within:-translate-y-20">
        <a href="#main" className={buttonClass()}>
          {t("skip")}
        </a>
      </div>
      <header className="flex h-12 shrink-0 items-center gap-1.5 border-b bg-surface-raised px-3 sm:gap-5 sm:px-4">
        <Link
          to="/"
          className="flex shrink-0 items-center gap-2 rounded font-semibold tracking-tight pointer-coarse:-mr-1.5 pointer-coarse:-ml-2.5 pointer-coarse:p-2.5"
        >
          <img src="/favicon.svg" alt="" className="size-6" />
          <span className={me && "max-sm:sr-only"}>Ridealong</span>
        </Link>
        {me && <Navigation isAdmin={me.isAdmin} />}
        <div className="ml-auto flex sm:gap-1">
          {me && <NotifyButton />}
          <Menu me={me} />
        </div>
      </header>
      <main id="main" tabIndex={-1} className="flex min-h-0 flex-1 flex-col outline-none">
        {isPublic ? <Outlet /> : <Loaded query={session}>{(me) => <BehindSignIn me={me} />}</Loaded>}
      </main>
    </div>
  );
}

/** When a session ends, the view sleeps behind the sign-in form, with all that was typed into it. */
function BehindSignIn({ me }: { me: Me | null }): ReactNode {
  const [latest, setLatest] = useState(me);
  if (me && me !== latest) setLatest(me);
  return (
    <>
      {!me && <SignInPage interrupted={latest ?? undefined} />}
      {latest && (
        <Activity mode={me ? "visible" : "hidden"}>
          <MeContext value={latest}>
            <Shortcuts />
            <View />
          </MeContext>
        </Activity>
      )}
    </>
  );
}

function View(): ReactNode {
  // The projects carry this person's roles, which an owner may change at any time.
  useList("/projects", { refetchInterval: ROLES_POLL_MS });
  return <GuardedOutlet />;
}
