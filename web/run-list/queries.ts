import {
  keepPreviousData,
  type UseInfiniteQueryResult,
  type UseMutationResult,
  type UseQueryResult,
  useQuery,
} from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import type { Page, Run } from "../../src/protocol/api/run.ts";
import type { Project } from "../../src/protocol/settings.ts";
import { api } from "../api/client.ts";
import { useCommand } from "../api/command.ts";
import { queryClient, refresh, usePages } from "../api/queries.ts";
import { formatNumber } from "../ui/format.ts";

const PAGE_SIZE = 30;
const POLL_MS = 3_000;
const HIGHEST_COUNT = 9;
const HAS_RUNS = ["/runs", "any"];

export const STATUSES = [
  "awaiting_approval",
  "queued",
  "running",
  "waiting",
  "succeeded",
  "needs_work",
  "failed",
  "cancelled",
] as const;

/** As the page's address has it. */
export interface Filter {
  q?: string;
  mine?: "true";
  /** What a run's badge says, so `succeeded` leaves out those that need work. */
  status?: (typeof STATUSES)[number];
  profile?: string;
  project?: string;
}

function queryOf({ q, mine, status, profile, project }: Filter): Record<string, string> {
  return {
    ...(q && { q }),
    ...(mine && { mine }),
    ...(status === "needs_work" ? { needsWork: "true" } : status && { status, needsWork: "false" }),
    ...(profile && { profileId: profile }),
    ...(project && { projectId: project }),
  };
}

/** Those that need this person first, then the newest. */
export function useRuns(filter: Filter): UseInfiniteQueryResult<Run[]> {
  return usePages<Run>("/runs", {
    query: { limit: String(PAGE_SIZE), ...queryOf(filter) },
    keyOf: ({ id }) => id,
    placeholderData: keepPreviousData,
    staleTime: 0,
    refetchInterval: POLL_MS,
  });
}

/** "3" or "9+", and nothing for none. */
export function useNeedsYouCount(): string | undefined {
  const { data } = useQuery({
    queryKey: ["/runs", "needsYou"],
    queryFn: ({ signal }) => api.get<Page<Run>>(`/runs?needsYou=true&limit=${HIGHEST_COUNT}`, { signal }),
    refetchInterval: POLL_MS,
    // The tab's title shows it, which matters most while the tab is hidden.
    refetchIntervalInBackground: true,
  });
  if (!data?.items.length) return undefined;
  return formatNumber(data.items.length) + (data.nextCursor ? "+" : "");
}

/** Not polled, so that someone else's first run does not take away a half-filled form. */
export function useHasRuns(): UseQueryResult<boolean> {
  return useQuery({
    queryKey: HAS_RUNS,
    queryFn: async ({ signal }) => (await api.get<Page<Run>>("/runs?limit=1", { signal })).items.length > 0,
    staleTime: 0,
    refetchOnWindowFocus: false,
  });
}

/** The sample's project, known by the repository that the server makes for it. It is no place for real work. */
export function isSample({ repository }: Project): boolean {
  return /^\/.*\/sample\.git$/.test(repository?.url ?? "");
}

/** Posts to a route that starts a run, and goes to that run. */
export function useStartRun<Input = void>(
  path: "/runs" | "/sample",
  onStarted?: () => void,
): UseMutationResult<Run, Error, Input> {
  const navigate = useNavigate();
  return useCommand((input: Input, options) => api.post<Run>(path, input, options), {
    onSuccess: async ({ id }) => {
      // The sample brings its own settings.
      void refresh("/projects", "/profiles", "/providers");
      await navigate({ to: "/runs/$runId", params: { runId: id } });
      queryClient.setQueryData(HAS_RUNS, true);
      onStarted?.();
    },
  });
}
