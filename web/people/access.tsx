import { Outlet, useChildMatches } from "@tanstack/react-router";
import { Lock } from "lucide-react";
import { createContext, type ReactNode, use } from "react";
import { useTranslation } from "react-i18next";
import type { Me } from "../../src/protocol/accounts.ts";
import type { Role } from "../../src/protocol/members.ts";
import { useProjects } from "../api/queries.ts";
import { EmptyState } from "../ui/EmptyState.tsx";

export const ROLES = ["viewer", "editor", "owner"] as const satisfies Role[];

/** The least that a person must be, in order to do something. */
export type Access = "editor" | "owner" | "admin";

declare module "@tanstack/react-router" {
  interface StaticDataRouteOption {
    access?: Access;
  }
}

export const MeContext = createContext<Me | undefined>(undefined);

export function useMe(): Me {
  const me = use(MeContext);
  if (!me) throw new Error("useMe needs a signed-in person above it.");
  return me;
}

/** Says what this person may do. It only chooses what to show: the server decides. */
export function useCan(): (access: Access, projectId?: string) => boolean {
  const { isAdmin } = useMe();
  const { data: projects } = useProjects();
  return (access, projectId) => {
    if (isAdmin || access === "admin") return isAdmin;
    const role = projects?.find(({ id }) => id === projectId)?.role;
    return role !== undefined && ROLES.indexOf(role) >= ROLES.indexOf(access);
  };
}

/** The child route, unless its `access` is beyond this person, who may have been sent its address. */
export function GuardedOutlet({ projectId }: { projectId?: string }): ReactNode {
  const { t } = useTranslation("people");
  const can = useCan();
  const access = useChildMatches({ select: ([child]) => child?.staticData.access });
  if (!access || can(access, projectId)) return <Outlet />;
  return (
    <EmptyState icon={Lock} title={t(`closed.${access}.title`)}>
      {t(`closed.${access}.hint`)}
    </EmptyState>
  );
}
