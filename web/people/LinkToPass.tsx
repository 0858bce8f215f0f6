import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { PasswordLink } from "../../src/protocol/accounts.ts";
import { serverWords } from "../messages/server-words.ts";
import { Button } from "../ui/Button.tsx";
import { Copyable } from "../ui/Copyable.tsx";
import { formatDateTime } from "../ui/format.ts";
import { Warning } from "../ui/Warning.tsx";

interface LinkToPassProps {
  name: string;
  link: PasswordLink;
  onDone(): void;
}

/** Ridealong sends no mail, so the admin carries the link. */
export function LinkToPass({ name, link, onDone }: LinkToPassProps): ReactNode {
  const { t } = useTranslation("people");
  return (
    <div className="flex flex-col gap-3">
      <p className="wrap-anywhere">{t("link.pass", { name, time: formatDateTime(link.expiresAt) })}</p>
      <Copyable text={link.url} />
      {link.warning && <Warning>{serverWords(link.warning, link)}</Warning>}
      {/* The second click of a double-click on what made the link may land here. */}
      <Button autoFocus className="self-end" onClick={({ detail }) => detail < 2 && onDone()}>
        {t("link.done")}
      </Button>
    </div>
  );
}
