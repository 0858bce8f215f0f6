import type { ReactNode } from "react";
import { ErrorNote } from "./ErrorNote.tsx";
import { Loading } from "./Spinner.tsx";

interface LoadedProps<Data> {
  query: { data: Data | undefined; error: Error | null; refetch(): unknown };
  children(data: Data): ReactNode;
}

/** A query's three states. What has loaded stays when a later read fails, along with anything typed into it. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>): ReactNode {
  if (query.data !== undefined) return children(query.data);
  return query.error ? <ErrorNote error={query.error} onRetry={query.refetch} /> : <Loading />;
}
