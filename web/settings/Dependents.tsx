import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Dependent } from "../../src/protocol/api/dependents.ts";
import { useResource } from "../api/queries.ts";

/** What depends on the thing at this path, such as `/providers/ID`. Undefined until it is known. */
export function useDependents(path: string | undefined): Dependent[] | undefined {
  const { data, isError } = useResource<{ items: Dependent[] }>(`${path}/dependents`, {
    enabled: path !== undefined,
    // Runs start and end while the question is on the screen.
    gcTime: 0,
    refetchInterval: 3_000,
  });
  return path === undefined || isError ? [] : data?.items;
}

/** Shows nothing when nothing depends on it. */
export function Dependents({ of }: { of: string }): ReactNode {
  const { t } = useTranslation("settings");
  const dependents = useDependents(of);
  if (!dependents?.length) return null;
  return (
    <section aria-label={t("dependents.title")} className="mb-4">
      <h3 className="font-medium">{t("dependents.title")}</h3>
      <ul className="mt-1.5 max-h-56 divide-y overflow-y-auto rounded-lg border">
        {dependents.map((dependent) => (
          <li key={dependent.kind + dependent.id} className="flex items-baseline gap-3 px-3 py-1.5">
            <Link to={pageOf(dependent)} className="min-w-0 flex-1 truncate text-accent hover:underline">
              {dependent.name}
            </Link>
            <span className="text-ink-muted text-xs">{t(`dependents.kinds.${dependent.kind}`)}</span>
          </li>
        ))}
      </ul>
    </section>
  );
}

function pageOf({ kind, id, projectId }: Dependent): string {
  return {
    run: `/runs/${id}`,
    profile: `/profiles/${id}`,
    schedule: `/projects/${projectId}/schedules/${id}`,
    feedback: `/projects/${id}/notifications`,
  }[kind];
}
