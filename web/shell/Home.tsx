import { lazy, type ReactNode, Suspense } from "react";
import { useHasRuns } from "../run-list/queries.ts";
import { RunListPage } from "../run-list/RunListPage.tsx";
import { Loaded } from "../ui/Loaded.tsx";
import { Loading } from "../ui/Spinner.tsx";

const Onboarding = lazy(() => import("../onboarding/Onboarding.tsx"));

/** The runs, or until there is one, the way to the first. */
export function Home(): ReactNode {
  return (
    <Suspense fallback={<Loading />}>
      <Loaded query={useHasRuns()}>{(hasRuns) => (hasRuns ? <RunListPage /> : <Onboarding />)}</Loaded>
    </Suspense>
  );
}
