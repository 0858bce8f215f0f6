import { MutationCache, QueryCache, QueryClient, type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { User } from "../../src/protocol/accounts.ts";
import type { Page } from "../../src/protocol/run.ts";
import type { Profile, Project, Provider } from "../../src/protocol/settings.ts";
import { ApiError, api } from "./client.ts";

const ME = ["/me"];

function isSignedOut(error: unknown): boolean {
  return error instanceof ApiError && error.status === 401;
}

function noticeSignOut(error: Error): void {
  if (isSignedOut(error)) queryClient.setQueryData(ME, null);
}

/** A query's key starts with the path that it reads. */
export const queryClient = new QueryClient({
  queryCache: new QueryCache({ onError: noticeSignOut }),
  mutationCache: new MutationCache({ onError: noticeSignOut }),
  defaultOptions: {
    // The server is often on this machine, where being offline does not matter.
    mutations: { networkMode: "always" },
    queries: {
      networkMode: "always",
      staleTime: 5_000,
      retry: (failures, error) => failures < 2 && error instanceof ApiError && error.status === 0,
    },
  },
});

/** Reads again whatever the page holds from these paths. */
export async function refresh(...paths: string[]): Promise<void> {
  await Promise.all(paths.map((path) => queryClient.invalidateQueries({ queryKey: [path] })));
}

export function useResource<Reply>(path: string): UseQueryResult<Reply> {
  return useQuery({ queryKey: [path], queryFn: ({ signal }) => api.get<Reply>(path, { signal }) });
}

/** A list that is short enough to read whole. */
export function useList<Item>(path: string, options?: { refetchInterval: number }): UseQueryResult<Item[]> {
  return useQuery({
    ...options,
    queryKey: [path],
    queryFn: async ({ signal }) => {
      let page = await api.get<Page<Item>>(path, { signal });
      const items = [...page.items];
      while (page.nextCursor) {
        const cursor = new URLSearchParams({ cursor: page.nextCursor });
        page = await api.get(`${path}${path.includes("?") ? "&" : "?"}${cursor}`, { signal });
        items.push(...page.items);
      }
      return items;
    },
  });
}

export const useProfiles = (): UseQueryResult<Profile[]> => useList("/profiles");
export const useProjects = (): UseQueryResult<Project[]> => useList("/projects");
export const useProviders = (): UseQueryResult<Provider[]> => useList("/providers");

/** Null when nobody is signed in. */
export function useMe(): UseQueryResult<User | null> {
  return useQuery({
    queryKey: ME,
    queryFn: ({ signal }) =>
      api.get<User>("/me", { signal }).catch((error: unknown) => {
        if (isSignedOut(error)) return null;
        throw error;
      }),
  });
}
