import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Section } from "../layout.tsx";
import { useProject } from "./ProjectPage.tsx";
import { RepositoryForm } from "./RepositoryForm.tsx";

export function RepositoryTab(): ReactNode {
  const { t } = useTranslation("settings");
  return (
    <Section title={t("repository.title")} hint={t("repository.optional")}>
      <RepositoryForm project={useProject()} />
    </Section>
  );
}
