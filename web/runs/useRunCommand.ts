import type { UseMutationResult } from "@tanstack/react-query";
import type {
  Answer,
  ApprovePlan,
  DecideHeldWrite,
  RequestChanges,
  Steer,
} from "../../src/protocol/api/commands.ts";
import { api } from "../api/client.ts";
import { useCommand } from "../api/command.ts";
import { useRun } from "./RunContext.tsx";

type Nothing = Record<string, never>;

interface Bodies {
  "plan/approve": ApprovePlan;
  "plan/request-changes": RequestChanges;
  answers: Answer;
  messages: Steer;
  "held-write": DecideHeldWrite;
  approve: Nothing;
  extend: Nothing;
  cancel: Nothing;
  publish: Nothing;
  ready: Nothing;
  "architecture-edits": Nothing;
}

/** A command on the open run. Its effect reaches the page through the log, like anyone else's. */
export function useRunCommand<Name extends keyof Bodies>(
  name: Name,
  onSuccess?: (body: Bodies[Name]) => void,
): UseMutationResult<unknown, Error, Bodies[Name]> {
  const { run } = useRun();
  return useCommand((body: Bodies[Name], options) => api.post(`/runs/${run.id}/${name}`, body, options), {
    onSuccess: (_reply, body) => onSuccess?.(body),
  });
}
