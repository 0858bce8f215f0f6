import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { SignInMethods } from "../../src/protocol/accounts.ts";
import { useResource } from "../api/queries.ts";
import { buttonClass } from "../ui/Button.tsx";
import { Loaded } from "../ui/Loaded.tsx";

interface SingleSignOnProps {
  /** The address to come back to. */
  next: string;
  inNewTab?: boolean;
  /** The other way in. */
  children: ReactNode;
}

/** Offers single sign-on first, where the server has it. */
export function SingleSignOn({ next, inNewTab, children }: SingleSignOnProps): ReactNode {
  const { t } = useTranslation("sign-in");
  return (
    <Loaded query={useResource<SignInMethods>("/sign-in-methods")}>
      {({ oidc }) => (
        <>
          {oidc && (
            <>
              <a
                href={`/login/oidc?${new URLSearchParams({ next })}`}
                target={inNewTab ? "_blank" : undefined}
                className={buttonClass()}
              >
                <span className="truncate">{t("singleSignOn", { name: oidc.name })}</span>
              </a>
              {inNewTab && <p className="-mt-2 text-ink-muted text-xs">{t("newTab")}</p>}
              <p className="flex items-center gap-3 text-ink-muted text-xs before:h-px before:flex-1 before:bg-line after:h-px after:flex-1 after:bg-line">
                {t("or")}
              </p>
            </>
          )}
          {children}
        </>
      )}
    </Loaded>
  );
}
