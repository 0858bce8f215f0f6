import { Link, useNavigate } from "@tanstack/react-router";
import { FolderGit2 } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useProjects } from "../../api/queries.ts";
import { useMe } from "../../people/access.tsx";
import { NoProjects } from "../../people/NoProjects.tsx";
import { Badge } from "../../ui/Badge.tsx";
import { Page } from "../../ui/Page.tsx";
import { ListPage } from "../ListPage.tsx";
import { Row, Section } from "../layout.tsx";
import { RepositoryForm } from "./RepositoryForm.tsx";

export function ProjectsPage(): ReactNode {
  const { t } = useTranslation(["settings", "people"]);
  const { isAdmin } = useMe();
  const projects = useProjects();
  if (!isAdmin && projects.data?.length === 0) return <NoProjects title={t("projects.title")} />;
  return (
    <ListPage say={(word) => t(`projects.${word}`)} icon={FolderGit2} addAt="/projects/new" list={projects}>
      {({ id, name, repository, role }) => (
        <Row
          key={id}
          link={{ to: "/projects/$projectId", params: { projectId: id } }}
          name={name}
          detail={repository?.url ?? t("projects.unlinked")}
          badges={
            <>
              {!isAdmin && <Badge tone="accent">{t(`people:roles.${role}.name`)}</Badge>}
              {repository && <Badge>{t(`repository.forges.${repository.forge}`)}</Badge>}
            </>
          }
        />
      )}
    </ListPage>
  );
}

export function NewProjectPage(): ReactNode {
  const { t } = useTranslation("settings");
  const navigate = useNavigate();
  return (
    <Page title={t("projects.new")} parent={<Link to="/projects">{t("projects.title")}</Link>}>
      <Section title={t("repository.title")} hint={t("repository.optional")}>
        <RepositoryForm
          submitLabel={t("projects.add")}
          onSaved={({ id }) =>
            navigate({ to: "/projects/$projectId", params: { projectId: id }, replace: true })
          }
        />
      </Section>
    </Page>
  );
}
