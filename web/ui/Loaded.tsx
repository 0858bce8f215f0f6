import type { ReactNode } from "react";
import { ErrorNote } from "./ErrorNote.tsx";
import { Loading } from "./Spinner.tsx";

/** With no page around it, it would touch the window's edges. */
const AS_WHOLE_VIEW = "[main>&]:mx-3 [main>&]:mt-14 [main>&]:max-w-xl [main>&]:self-center";

interface LoadedProps<Data> {
  query: { data: Data | undefined; error: Error | null; refetch(): unknown };
  children(data: Data): ReactNode;
}

/** A query's three states. What has loaded stays when a later read fails, along with anything typed into it. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>): ReactNode {
  if (query.data !== undefined) return children(query.data);
  if (!query.error) return <Loading />;
  return <ErrorNote error={query.error} onRetry={query.refetch} className={AS_WHOLE_VIEW} />;
}
