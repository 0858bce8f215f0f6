import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { Me } from "../../src/protocol/accounts.ts";
import { forgetTab, stored } from "../ui/storage.ts";
import { api, isStatus } from "./client.ts";
import { keepWhatWasRead } from "./queries.ts";

const POLL_MS = 10_000;

const tabOwner = stored("sessionStorage", "person");
let ownerId = tabOwner.read();

/** What a tab has read, and the drafts in it, are one person's. For anyone else it starts afresh. */
async function claimTab(me: Me): Promise<Me> {
  if (ownerId !== undefined && ownerId !== me.id) {
    forgetTab();
    location.reload();
    return new Promise(() => {});
  }
  ownerId = me.id;
  tabOwner.write(me.id);
  return me;
}

/** Null when nobody is signed in. It notices a sign-in made in another tab, and a change of rights. */
export function useSession(): UseQueryResult<Me | null> {
  return useQuery({
    queryKey: ["/me"],
    queryFn: ({ signal }) =>
      api.get<Me>("/me", { signal }).then(claimTab, (error: unknown) => {
        if (!isStatus(error, 401)) throw error;
        keepWhatWasRead();
        return null;
      }),
    refetchInterval: POLL_MS,
    refetchOnWindowFocus: "always",
  });
}
