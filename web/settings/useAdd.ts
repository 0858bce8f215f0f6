import type { UseMutationResult } from "@tanstack/react-query";
import { api } from "../api/client.ts";
import { useCommand } from "../api/command.ts";
import { refresh } from "../api/queries.ts";

/** Adds something to a list at one click, with no form. */
export function useAdd<Added>(
  list: string,
  onAdded?: (added: Added) => unknown,
): UseMutationResult<Added, Error, object> {
  return useCommand((body: object, options) => api.post<Added>(list, body, options), {
    onSuccess: async (added) => {
      await refresh(list);
      await onAdded?.(added);
    },
  });
}
