import { Play } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Profile, Project } from "../../src/protocol/settings.ts";
import { useProfiles, useProjects } from "../api/queries.ts";
import { isSample, useStartRun } from "../run-list/queries.ts";
import { TaskForm } from "../run-list/TaskForm.tsx";
import { RepositoryForm } from "../settings/projects/RepositoryForm.tsx";
import { Button } from "../ui/Button.tsx";
import { ErrorNote } from "../ui/ErrorNote.tsx";
import { Loaded } from "../ui/Loaded.tsx";
import { Page } from "../ui/Page.tsx";
import { readDraft, useDraft } from "../ui/useDraft.ts";
import { Existing } from "./Existing.tsx";
import { ModelStep } from "./ModelStep.tsx";
import { Step } from "./Step.tsx";

const MADE_PROJECT = "onboarding:made-project";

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
  // Only what a step made is edited on coming back to it. What was set up before is somebody's own.
  const [madeProfileId, setMadeProfileId] = useDraft("onboarding:made-profile");
  const [madeProjectId, setMadeProjectId] = useDraft(MADE_PROJECT);
  const [wentBack, setWentBack] = useState(false);
  const profile = profiles.find(({ id }) => id === profileId);
  const project = projects.find(({ id }) => id === projectId);

  function forget(): void {
    for (const set of [setProfileId, setProjectId, setMadeProfileId, setMadeProjectId]) set("");
  }

  function backToModel(): void {
    setWentBack(true);
    setProfileId("");
  }

  function onProfileMade(id: string): void {
    setMadeProfileId(id);
    setProfileId(id);
  }

  return (
    <>
      {!profile && <Sample />}
      <ol className="flex flex-col gap-3">
        <Step
          number={1}
          title={t("steps.model")}
          isCurrent={!profile}
          chosen={profile?.name}
          onChange={backToModel}
        >
          {!profile && (
            <ModelStep
              profiles={profiles}
              made={profiles.find(({ id }) => id === madeProfileId)}
              onMade={onProfileMade}
              onChosen={setProfileId}
            />
          )}
        </Step>
        <Step
          number={2}
          title={t("steps.repository")}
          isCurrent={Boolean(profile && !project)}
          chosen={project?.name}
          onChange={() => setProjectId("")}
        >
          {(profile || wentBack) && !project && (
            <>
              <Existing
                label={t("existing.projects")}
                items={projects.filter((each) => each.id !== madeProjectId && !isSample(each))}
                onChosen={setProjectId}
              />
              <RepositoryForm
                project={projects.find(({ id }) => id === madeProjectId)}
                submitLabel={t("continue")}
                onSaved={({ id }) => setMadeProjectId(id)}
                onDone={() => setProjectId(readDraft(MADE_PROJECT))}
              />
            </>
          )}
        </Step>
        <Step number={3} title={t("steps.task")} isCurrent={Boolean(profile && project)}>
          {profile && project && <TaskForm profile={profile} project={project} onStarted={forget} />}
        </Step>
      </ol>
    </>
  );
}
