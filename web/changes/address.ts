import { useNavigate, useRouter, useSearch } from "@tanstack/react-router";
import { useEffect, useState } from "react";

export interface ChangesSearch {
  /** `branch` or `since`. Without it, `step` or `write`, the scope is this run. */
  scope?: string;
  step?: string;
  write?: string;
  /** These two say where to scroll to. */
  file?: string;
  comment?: string;
}

export const TO_CHANGES = { from: "/runs/$runId", to: "/runs/$runId/changes" } as const;

const UNNAMED: ChangesSearch = {};

/** On a wide screen Changes also shows at Activity's address, which names nothing in it. */
export function useAddress(): ChangesSearch {
  return useSearch({ from: "/runs/$runId/changes", shouldThrow: false }) ?? UNNAMED;
}

/** The scope that Changes has, or had before Activity took its place. */
export function useLastScope(onChanges: boolean): ChangesSearch {
  const { scope, step } = useAddress();
  const [last, setLast] = useState({ scope, step });
  if (onChanges && (scope !== last.scope || step !== last.step)) setLast({ scope, step });
  return last;
}

export function useGoTo(): (search: ChangesSearch, options?: { replace: boolean }) => Promise<void> {
  const navigate = useNavigate();
  return (search, options) => navigate({ ...TO_CHANGES, search, ...options });
}

/** Counts links followed, since one to the address that is already shown must scroll there again. */
export function useVisits(): number {
  const router = useRouter();
  const [visits, setVisits] = useState(0);
  useEffect(
    () =>
      router.subscribe("onBeforeLoad", ({ hrefChanged }) => hrefChanged || setVisits((count) => count + 1)),
    [router],
  );
  return visits;
}
