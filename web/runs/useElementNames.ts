import { useArchitecture } from "../architecture/queries.ts";
import { useRun } from "./RunContext.tsx";

/** Names an architecture element. The briefing serves until the model has loaded, and for an element since removed. */
export function useElementNames(): (id: string) => string {
  const { run, state } = useRun();
  const model = useArchitecture(run.projectId).data;
  const known = [...(model?.elements ?? []), ...(state.briefing?.elements ?? [])];
  return (id) => known.find((element) => element.id === id)?.name ?? id;
}
