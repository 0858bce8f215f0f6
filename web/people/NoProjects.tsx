import { FolderGit2 } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { EmptyState } from "../ui/EmptyState.tsx";
import { Page } from "../ui/Page.tsx";
import { useMe } from "./access.tsx";

/** Takes the place of the runs and the projects, for someone who is a member of none. */
export function NoProjects({ title }: { title: string }): ReactNode {
  const { t } = useTranslation("people");
  const { email } = useMe();
  return (
    <Page title={title}>
      <EmptyState icon={FolderGit2} title={t("noProjects.title")}>
        {t("noProjects.hint", { email })}
      </EmptyState>
    </Page>
  );
}
