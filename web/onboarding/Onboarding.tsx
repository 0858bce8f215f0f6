import { Play } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Profile, Project } from "../../src/protocol/settings.ts";
import { useProfiles, useProjects } from "../api/queries.ts";
import { useStartRun } from "../run-list/queries.ts";
import { TaskForm } from "../run-list/TaskForm.tsx";
import { NewProjectForm } from "../settings/projects/NewProjectForm.tsx";
import { Button } from "../ui/Button.tsx";
import { ErrorNote } from "../ui/ErrorNote.tsx";
import { Loaded } from "../ui/Loaded.tsx";
import { Page } from "../ui/Page.tsx";
import { useDraft } from "../ui/useDraft.ts";
import { Existing } from "./Existing.tsx";
import { ModelStep } from "./ModelStep.tsx";
import { Step } from "./Step.tsx";

export default function Onboarding(): ReactNode {
  const { t } = useTranslation("onboarding");
  const profiles = useProfiles();
  const projects = useProjects();
  return (
    <Page title={t("title")} description={t("description")}>
      <Loaded query={profiles}>
        {(profiles) => (
          <Loaded query={projects}>{(projects) => <Steps profiles={profiles} projects={projects} />}</Loaded>
        )}
      </Loaded>
    </Page>
  );
}

function Sample(): ReactNode {
  const { t } = useTranslation("onboarding");
  const start = useStartRun("/sample");
  return (
    <section className="flex flex-wrap items-center gap-x-6 gap-y-3 rounded-lg border border-accent/25 bg-accent-soft p-4 sm:p-5">
      <div className="min-w-56 flex-1">
        <h2 className="font-semibold text-[15px]">{t("sample.title")}</h2>
        <p className="mt-0.5 text-ink-muted">{t("sample.body")}</p>
      </div>
      <Button variant="primary" loading={start.isPending} onClick={() => start.mutate()}>
        <Play />
        {t("sample.action")}
      </Button>
      <ErrorNote error={start.error} className="w-full" />
    </section>
  );
}

/** Each step saves as it ends, and the tab remembers what was chosen, so a reload picks up where it was. */
function Steps({ profiles, projects }: { profiles: Profile[]; projects: Project[] }): ReactNode {
  const { t } = useTranslation("onboarding");
  const [profileId, setProfileId] = useDraft("onboarding:profile");
  const [projectId, setProjectId] = useDraft("onboarding:project");
  const profile = profiles.find(({ id }) => id === profileId);
  const project = projects.find(({ id }) => id === projectId);

  function forget(): void {
    setProfileId("");
    setProjectId("");
  }

  return (
    <>
      {!profile && <Sample />}
      <ol className="flex flex-col gap-3">
        <Step number={1} title={t("steps.model")} chosen={profile?.name} onChange={() => setProfileId("")}>
          {!profile && <ModelStep profiles={profiles} onChosen={setProfileId} />}
        </Step>
        <Step
          number={2}
          title={t("steps.repository")}
          chosen={project?.name}
          onChange={() => setProjectId("")}
        >
          {profile && !project && (
            <>
              <Existing label={t("existing.projects")} items={projects} onChosen={setProjectId} />
              <NewProjectForm submitLabel={t("continue")} onSaved={({ id }) => setProjectId(id)} />
            </>
          )}
        </Step>
        <Step number={3} title={t("steps.task")}>
          {profile && project && <TaskForm profile={profile} project={project} onStarted={forget} />}
        </Step>
      </ol>
    </>
  );
}
