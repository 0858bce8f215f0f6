import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { Agent, AgentKinds } from "../../../src/protocol/api/agents.ts";
import type { Page } from "../../../src/protocol/api/run.ts";
import { api } from "../../api/client.ts";
import { useResource } from "../../api/queries.ts";

const PROGRESS_MS = 1_000;

/** Follows an install for as long as it lasts. Whoever is not an admin gets only names and kinds. */
export function useAgents(): UseQueryResult<Agent[]> {
  return useQuery({
    queryKey: ["/agents"],
    queryFn: async ({ signal }) => (await api.get<Page<Agent>>("/agents", { signal })).items,
    refetchInterval: ({ state }) => state.data?.some(({ status }) => status === "installing") && PROGRESS_MS,
  });
}

export const useAgentKinds = (): UseQueryResult<AgentKinds> => useResource("/agent-kinds");
