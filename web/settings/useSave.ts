import type { UseMutationResult } from "@tanstack/react-query";
import { api } from "../api/client.ts";
import { useCommand } from "../api/command.ts";
import { refresh } from "../api/queries.ts";
import { withoutNulls } from "./patch.ts";

/** Changes the item with this id, or with no id adds one to the list. */
export function useSave<Saved>(
  list: string,
  id: string | undefined,
  onSaved?: (saved: Saved) => unknown,
): UseMutationResult<Saved, Error, object> {
  return useCommand(
    (patch: object, options) =>
      id === undefined
        ? api.post<Saved>(list, withoutNulls(patch), options)
        : api.patch<Saved>(`${list}/${id}`, patch, options),
    {
      onSuccess: async (saved) => {
        await refresh(list);
        await onSaved?.(saved);
      },
    },
  );
}
