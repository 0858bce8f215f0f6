import { Link } from "@tanstack/react-router";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { NewRun } from "../../src/protocol/api/commands.ts";
import type { Profile, Project } from "../../src/protocol/settings.ts";
import { useProfiles, useProjects } from "../api/queries.ts";
import { useCan, useMe } from "../people/access.tsx";
import { buttonClass } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { EmptyState } from "../ui/EmptyState.tsx";
import { Field, Options, Select } from "../ui/Field.tsx";
import { Loaded } from "../ui/Loaded.tsx";
import { lastProfile, lastProject } from "./last-used.ts";
import { ProfileOptions } from "./ProfileOptions.tsx";
import { isSample } from "./queries.ts";
import { TaskForm } from "./TaskForm.tsx";

interface StartRunDialogProps {
  open: boolean;
  onOpenChange(open: boolean): void;
  initial?: Partial<NewRun>;
}

export function StartRunDialog({ open, onOpenChange, initial = {} }: StartRunDialogProps): ReactNode {
  const { t } = useTranslation("run-list");
  const projects = useProjects();
  const profiles = useProfiles();
  const can = useCan();
  return (
    <Dialog open={open} onOpenChange={onOpenChange} title={t("newRun")}>
      <Loaded query={projects}>
        {(projects) => (
          <Loaded query={profiles}>
            {(profiles) => (
              <Choices
                projects={projects.filter(({ id }) => can("editor", id))}
                profiles={profiles}
                initial={initial}
                onStarted={() => onOpenChange(false)}
              />
            )}
          </Loaded>
        )}
      </Loaded>
    </Dialog>
  );
}

interface ChoicesProps {
  projects: Project[];
  profiles: Profile[];
  initial: Partial<NewRun>;
  onStarted(): void;
}

function Choices({ projects, profiles, initial, onStarted }: ChoicesProps): ReactNode {
  const { t } = useTranslation("run-list");
  const { isAdmin } = useMe();
  const [projectId, setProjectId] = useState(initial.projectId ?? lastProject.read());
  const [profileId, setProfileId] = useState(initial.profileId ?? lastProfile.read());
  const project =
    projects.find(({ id }) => id === projectId) ?? projects.find((each) => !isSample(each)) ?? projects[0];
  const profile =
    profiles.find(({ id }) => id === profileId) ?? profiles.find(({ scripted }) => !scripted) ?? profiles[0];

  if (!project || !profile) {
    if (!isAdmin) return <EmptyState title={t("setUp.missing")}>{t("setUp.askAdmin")}</EmptyState>;
    const action = (
      <Link to="/start" className={buttonClass({ variant: "primary" })}>
        {t("setUp.action")}
      </Link>
    );
    return <EmptyState title={t("setUp.missing")} action={action} />;
  }
  return (
    <TaskForm project={project} profile={profile} initial={initial} onStarted={onStarted}>
      <Field label={t("start.project")}>
        <Select value={project.id} onChange={({ target }) => setProjectId(target.value)}>
          <Options of={projects} />
        </Select>
      </Field>
      <Field label={t("start.profile")}>
        <Select value={profile.id} onChange={({ target }) => setProfileId(target.value)}>
          <ProfileOptions profiles={profiles} />
        </Select>
      </Field>
    </TaskForm>
  );
}
