import { Link, Outlet, useParams } from "@tanstack/react-router";
import { createContext, type ReactNode, use } from "react";
import { useTranslation } from "react-i18next";
import type { Project } from "../../../src/protocol/settings.ts";
import { useProjects } from "../../api/queries.ts";
import { buttonClass } from "../../ui/Button.tsx";
import { Page } from "../../ui/Page.tsx";
import { Found } from "../layout.tsx";

const TABS = [
  { to: "/projects/$projectId", label: "projects.general" },
  { to: "/projects/$projectId/repository", label: "repository.title" },
  { to: "/projects/$projectId/rules", label: "projects.rules" },
  { to: "/projects/$projectId/architecture", label: "projects.architecture" },
  { to: "/projects/$projectId/memory", label: "projects.memory" },
] as const;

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
  const runs = (
    <Link to="/" search={{ project: projectId }} className={buttonClass()}>
      {t("projects.runs")}
    </Link>
  );
  return (
    <Found list={useProjects()} id={projectId}>
      {(project) => (
        <Page title={project.name} parent={<Link to="/projects">{t("projects.title")}</Link>} actions={runs}>
          <nav aria-label={t("projects.tabs")} className="flex flex-wrap gap-x-3 border-b sm:gap-x-5">
            {TABS.map(({ to, label }) => (
              <Link
                key={to}
                to={to}
                params={{ projectId }}
                activeOptions={{ exact: true, includeSearch: false }}
                className="shrink-0 border-transparent border-b-2 py-2 font-medium text-ink-muted -outline-offset-2 hover:text-ink aria-[current=page]:border-accent aria-[current=page]:text-ink"
              >
                {t(label)}
              </Link>
            ))}
          </nav>
          <ProjectContext value={project}>
            <Outlet />
          </ProjectContext>
        </Page>
      )}
    </Found>
  );
}
