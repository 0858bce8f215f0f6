import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { User } from "../../src/protocol/accounts.ts";
import { Badge } from "../ui/Badge.tsx";
import { useMe } from "./access.tsx";

interface PersonNameProps {
  person: Pick<User, "id" | "name" | "email">;
  /** Badges. */
  children?: ReactNode;
}

export function PersonName({ person: { id, name, email }, children }: PersonNameProps): ReactNode {
  const { t } = useTranslation("people");
  const isMe = useMe().id === id;
  return (
    <div className="wrap-anywhere min-w-0 flex-1 basis-44">
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <span className="font-medium">{name}</span>
        {isMe && <Badge>{t("you")}</Badge>}
        {children}
      </div>
      <p className="mt-0.5 text-ink-muted text-xs">{email}</p>
    </div>
  );
}
