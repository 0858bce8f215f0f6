import { Link } from "@tanstack/react-router";
import { Compass, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { messageOf } from "../../src/protocol/problem.ts";
import { Button, buttonClass } from "../ui/Button.tsx";
import { EmptyState } from "../ui/EmptyState.tsx";

export function NotFound(): ReactNode {
  const { t } = useTranslation("shell");
  return (
    <EmptyState
      icon={Compass}
      title={t("notFound.title")}
      action={
        <Link to="/" className={buttonClass()}>
          {t("notFound.action")}
        </Link>
      }
    >
      {t("notFound.body")}
    </EmptyState>
  );
}

/** Takes the place of a view that threw while rendering. */
export function Crashed({ error }: { error: unknown }): ReactNode {
  const { t } = useTranslation("shell");
  return (
    <EmptyState
      icon={TriangleAlert}
      title={t("crashed.title")}
      action={<Button onClick={() => location.reload()}>{t("crashed.action")}</Button>}
    >
      <p>{t("crashed.body")}</p>
      <p className="mt-2 font-mono text-xs">{messageOf(error)}</p>
    </EmptyState>
  );
}
