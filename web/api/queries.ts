import {
  MutationCache,
  QueryCache,
  QueryClient,
  type UseInfiniteQueryOptions,
  type UseInfiniteQueryResult,
  type UseQueryOptions,
  type UseQueryResult,
  useInfiniteQuery,
  useQuery,
} from "@tanstack/react-query";
import type { Page } from "../../src/protocol/api/run.ts";
import type { Profile, Project, Provider } from "../../src/protocol/settings.ts";
import { api, isStatus } from "./client.ts";

function noticeSignOut(error: Error): void {
  if (isStatus(error, 401)) void refresh("/me");
}

/** A command can also be refused because a role has just changed, which the page then shows. */
function noticeRefusal(error: Error): void {
  noticeSignOut(error);
  if (isStatus(error, 403)) void refresh("/me", "/projects");
}

/** A query's key starts with the path that it reads. */
export const queryClient = new QueryClient({
  queryCache: new QueryCache({ onError: noticeSignOut }),
  mutationCache: new MutationCache({ onError: noticeRefusal }),
  defaultOptions: {
    // The server is often on this machine, where being offline does not matter.
    mutations: { networkMode: "always" },
    queries: {
      networkMode: "always",
      staleTime: 5_000,
      retry: (failures, error) => failures < 2 && isStatus(error, 0),
    },
  },
});

/** Reads again whatever the page holds from these paths. */
export async function refresh(...paths: string[]): Promise<void> {
  await Promise.all(paths.map((path) => queryClient.invalidateQueries({ queryKey: [path] })));
}

/** A sleeping view watches none of its queries. If they were dropped, its forms would go with them. */
export function keepWhatWasRead(): void {
  for (const query of queryClient.getQueryCache().getAll()) {
    query.setOptions({ ...query.options, gcTime: Infinity });
  }
}

export function useResource<Reply>(
  path: string,
  options?: Omit<UseQueryOptions<Reply>, "queryKey" | "queryFn">,
): UseQueryResult<Reply> {
  return useQuery({
    ...options,
    queryKey: [path],
    queryFn: ({ signal }) => api.get<Reply>(path, { signal }),
  });
}

/** A list that is short enough to read whole. */
export function useList<Item>(
  path: string,
  options?: { refetchInterval?: number; enabled?: boolean },
): UseQueryResult<Item[]> {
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

interface PagesOptions<Item>
  extends Pick<
    UseInfiniteQueryOptions<Page<Item>, Error, Item[], unknown[], string>,
    "placeholderData" | "staleTime" | "refetchInterval"
  > {
  query: Record<string, string>;
  keyOf(item: Item): string;
}

/** A list that is read a page at a time. */
export function usePages<Item>(
  path: string,
  { query, keyOf, ...options }: PagesOptions<Item>,
): UseInfiniteQueryResult<Item[]> {
  return useInfiniteQuery({
    ...options,
    queryKey: [path, query],
    queryFn: ({ pageParam: cursor, signal }) =>
      api.get<Page<Item>>(`${path}?${new URLSearchParams({ ...query, ...(cursor && { cursor }) })}`, {
        signal,
      }),
    initialPageParam: "",
    getNextPageParam: ({ nextCursor }) => nextCursor,
    // An item whose place changed between two requests is on both pages.
    select: ({ pages }) => [
      ...new Map(pages.flatMap(({ items }) => items).map((item) => [keyOf(item), item])).values(),
    ],
  });
}

export const useProfiles = (): UseQueryResult<Profile[]> => useList("/profiles");
export const useProjects = (): UseQueryResult<Project[]> => useList("/projects");
export const useProviders = (): UseQueryResult<Provider[]> => useList("/providers");

interface Branches {
  items: string[];
  defaultBranch?: string;
}

export function useBranches({ id, repository }: Project): Branches | undefined {
  return useQuery({
    queryKey: ["/projects", id, "branches"],
    queryFn: ({ signal }) => api.get<Branches>(`/projects/${id}/branches`, { signal }),
    enabled: repository !== undefined,
  }).data;
}
