import { Link, useChildMatches, useParams } from "@tanstack/react-router";
import { createContext, type ReactNode, use } from "react";
import { useTranslation } from "react-i18next";
import type { Project } from "../../../src/protocol/settings.ts";
import { useProjects } from "../../api/queries.ts";
import { type Access, GuardedOutlet, useCan } from "../../people/access.tsx";
import { buttonClass } from "../../ui/Button.tsx";
import { cx } from "../../ui/cx.ts";
import { Page } from "../../ui/Page.tsx";
import { ReadOnlyContext, ReadOnlyNote } from "../../ui/read-only.tsx";
import { Found } from "../layout.tsx";

const TABS = [
  { to: "/projects/$projectId", label: "projects.general" },
  { to: "/projects/$projectId/repository", label: "repository.title" },
  { to: "/projects/$projectId/rules", label: "projects.rules" },
  { to: "/projects/$projectId/checks", label: "projects.checks" },
  { to: "/projects/$projectId/architecture", label: "projects.architecture" },
  { to: "/projects/$projectId/memory", label: "projects.memory" },
  { to: "/projects/$projectId/schedules", label: "projects.schedules" },
  { to: "/projects/$projectId/notifications", label: "projects.notifications" },
  { to: "/projects/$projectId/members", label: "projects.members" },
  { to: "/projects/$projectId/audit", label: "projects.audit" },
] as const;

// One underlined row where it fits, and two rows of pills where it does not, so that no tab is out of sight.
const TAB_BAR =
  "grid grid-cols-[repeat(5,auto)] max-md:rounded-lg max-md:border max-md:bg-surface-sunken max-md:p-1 md:flex md:justify-between md:gap-2 md:border-b";
const TAB = cx(
  "truncate py-2 text-center font-medium text-ink-muted -outline-offset-2 hover:text-ink aria-[current=page]:text-ink",
  "max-md:rounded-md max-md:px-0.5 max-md:text-xs max-md:leading-5 max-md:aria-[current=page]:bg-accent-soft max-md:aria-[current=page]:text-accent",
  "border-transparent aria-[current=page]:border-accent md:border-b-2",
);

const ProjectContext = createContext<Project | undefined>(undefined);

/** The project whose tab this is. */
export function useProject(): Project {
  const project = use(ProjectContext);
  if (!project) throw new Error("A project's tab must be inside ProjectPage.");
  return project;
}

export function ProjectPage(): ReactNode {
  const { t } = useTranslation("settings");
  const { projectId } = useParams({ from: "/projects/$projectId" });
  const can = useCan();
  const links = (
    <div className="flex gap-2">
      <Link to="/projects/$projectId/usage" params={{ projectId }} className={buttonClass()}>
        {t("projects.usage")}
      </Link>
      <Link to="/" search={{ project: projectId }} className={buttonClass()}>
        {t("projects.runs")}
      </Link>
    </div>
  );
  return (
    <Found list={useProjects()} id={projectId}>
      {(project) => (
        <Page title={project.name} parent={<Link to="/projects">{t("projects.title")}</Link>} actions={links}>
          <nav aria-label={t("projects.tabs")} className={TAB_BAR}>
            {TABS.filter(({ label }) => label !== "projects.audit" || can("owner", projectId)).map(
              ({ to, label }) => (
                <Link
                  key={to}
                  to={to}
                  params={{ projectId }}
                  activeOptions={{ exact: to === "/projects/$projectId", includeSearch: false }}
                  className={TAB}
                >
                  {t(label)}
                </Link>
              ),
            )}
          </nav>
          <Tab project={project} />
        </Page>
      )}
    </Found>
  );
}

function Tab({ project }: { project: Project }): ReactNode {
  const { t } = useTranslation("people");
  const can = useCan();
  // The match, since the address changes while the old tab is still on the page.
  const [match] = useChildMatches();
  const changedBy = whoChanges(match?.fullPath.split("/")[3], project);
  const isReadOnly = changedBy !== undefined && !can(changedBy, project.id);
  return (
    <ProjectContext value={project}>
      <ReadOnlyContext value={isReadOnly}>
        {isReadOnly && <ReadOnlyNote>{t(`readOnly.${changedBy}`)}</ReadOnlyNote>}
        <GuardedOutlet projectId={project.id} />
      </ReadOnlyContext>
    </ProjectContext>
  );
}

function whoChanges(tab: string | undefined, { repository }: Project): Access | undefined {
  switch (tab) {
    case "architecture":
    case "memory":
    case "schedules":
      return "editor";
    case "checks":
      return "admin";
    case "repository":
      // A folder or an ssh address is reached with the server's own rights.
      return repository && !/^https?:/i.test(repository.url) ? "admin" : "owner";
    case "audit":
      return undefined;
    default:
      return "owner";
  }
}
