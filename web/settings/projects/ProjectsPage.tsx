import { Link, useNavigate } from "@tanstack/react-router";
import { FolderGit2, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useProjects } from "../../api/queries.ts";
import { Badge } from "../../ui/Badge.tsx";
import { buttonClass } from "../../ui/Button.tsx";
import { EmptyState } from "../../ui/EmptyState.tsx";
import { Loaded } from "../../ui/Loaded.tsx";
import { Page } from "../../ui/Page.tsx";
import { Row, Rows, Section } from "../layout.tsx";
import { NewProjectForm } from "./NewProjectForm.tsx";

export function ProjectsPage(): ReactNode {
  const { t } = useTranslation("settings");
  const add = (
    <Link to="/projects/new" className={buttonClass({ variant: "primary" })}>
      <Plus />
      {t("projects.new")}
    </Link>
  );
  return (
    <Page title={t("projects.title")} description={t("projects.description")} actions={add}>
      <Loaded query={useProjects()}>
        {(projects) =>
          projects.length === 0 ? (
            <EmptyState icon={FolderGit2} title={t("projects.empty")}>
              {t("projects.emptyHint")}
            </EmptyState>
          ) : (
            <Rows>
              {projects.map(({ id, name, repository }) => (
                <Row
                  key={id}
                  link={{ to: "/projects/$projectId", params: { projectId: id } }}
                  name={name}
                  detail={repository?.url ?? t("projects.unlinked")}
                  badges={repository && <Badge>{t(`repository.forges.${repository.forge}`)}</Badge>}
                />
              ))}
            </Rows>
          )
        }
      </Loaded>
    </Page>
  );
}

export function NewProjectPage(): ReactNode {
  const { t } = useTranslation("settings");
  const navigate = useNavigate();
  return (
    <Page title={t("projects.new")} parent={<Link to="/projects">{t("projects.title")}</Link>}>
      <Section title={t("repository.title")} hint={t("repository.optional")}>
        <NewProjectForm
          repositoryIsOptional
          submitLabel={t("projects.add")}
          onSaved={({ id }) =>
            navigate({ to: "/projects/$projectId", params: { projectId: id }, replace: true })
          }
        />
      </Section>
    </Page>
  );
}
