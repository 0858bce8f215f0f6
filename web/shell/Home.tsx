import { lazy, type ReactNode, Suspense } from "react";
import { useTranslation } from "react-i18next";
import { useProjects } from "../api/queries.ts";
import { useMe } from "../people/access.tsx";
import { NoProjects } from "../people/NoProjects.tsx";
import { useHasRuns } from "../run-list/queries.ts";
import { RunListPage } from "../run-list/RunListPage.tsx";
import { Loaded } from "../ui/Loaded.tsx";
import { Loading } from "../ui/Spinner.tsx";

const Onboarding = lazy(() => import("../onboarding/Onboarding.tsx"));

export function Home(): ReactNode {
  return useMe().isAdmin ? <AdminHome /> : <MemberHome />;
}

/** The runs, or until there is one, the way to the first. */
function AdminHome(): ReactNode {
  return (
    <Suspense fallback={<Loading />}>
      <Loaded query={useHasRuns()}>{(hasRuns) => (hasRuns ? <RunListPage /> : <Onboarding />)}</Loaded>
    </Suspense>
  );
}

function MemberHome(): ReactNode {
  const { t } = useTranslation("run-list");
  return (
    <Loaded query={useProjects()}>
      {(projects) => (projects.length > 0 ? <RunListPage /> : <NoProjects title={t("title")} />)}
    </Loaded>
  );
}
