import { useMutation } from "@tanstack/react-query";
import { Network, WandSparkles } from "lucide-react";
import { lazy, type ReactNode, Suspense, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Architecture } from "../../src/protocol/architecture.ts";
import { api } from "../api/client.ts";
import { useResource } from "../api/queries.ts";
import { useProject } from "../settings/projects/ProjectPage.tsx";
import { ExportButton, ImportButton } from "../settings/YamlButtons.tsx";
import { Button } from "../ui/Button.tsx";
import { Confirm } from "../ui/Confirm.tsx";
import { cx } from "../ui/cx.ts";
import { EmptyState } from "../ui/EmptyState.tsx";
import { ErrorNote } from "../ui/ErrorNote.tsx";
import { Loaded } from "../ui/Loaded.tsx";
import { CARD } from "../ui/Page.tsx";
import { Editing, useReadOnly } from "../ui/read-only.tsx";
import { Loading } from "../ui/Spinner.tsx";
import { architecturePath, useArchitecture } from "./queries.ts";
import { type Edit, useEdit } from "./useEdit.ts";
import { usePreview } from "./usePreview.ts";

const YamlEditor = lazy(() => import("./YamlEditor.tsx"));
const Explorer = lazy(() => import("./diagram/Explorer.tsx"));

const STARTER = `elements:
  - id: app
    name: App
    kind: system # or person, container, component
  - id: api
    name: API
    kind: container
    parent: app
    paths: [src/api/**]
  - id: database
    name: Database
    kind: container
    parent: app
relationships:
  - from: api
    to: database
    label: reads and writes
`;

export function ArchitectureTab(): ReactNode {
  const { id } = useProject();
  const model = useArchitecture(id);
  const yaml = useResource<string>(`${architecturePath(id)}/yaml`);
  return (
    <Loaded query={model}>
      {(saved) => (
        <Loaded query={yaml}>{(savedYaml) => <Workbench saved={saved} savedYaml={savedYaml} />}</Loaded>
      )}
    </Loaded>
  );
}

function Workbench({ saved, savedYaml }: { saved: Architecture; savedYaml: string }): ReactNode {
  const { t } = useTranslation("architecture");
  const project = useProject();
  const path = architecturePath(project.id);
  const isReadOnly = useReadOnly();
  const edit = useEdit(project.id, savedYaml);
  const { model, faults, error } = usePreview(project.id, saved, edit.unsaved);
  const draft = useMutation({
    mutationFn: () => api.post<{ yaml: string }>(`${path}/draft`),
    onSuccess: ({ yaml }) => edit.change(yaml),
  });
  const [asking, setAsking] = useState(false);
  const isEmpty = edit.unsaved === undefined && saved.elements.length + saved.decisions.length === 0;
  const sources = (
    <Editing>
      <Button
        variant={isEmpty ? "primary" : "secondary"}
        disabled={!project.repository}
        loading={draft.isPending}
        onClick={() => (edit.unsaved === undefined ? draft.mutate() : setAsking(true))}
      >
        <WandSparkles />
        {t("draft")}
      </Button>
      {asking && (
        <Confirm
          title={t("replaceUnsaved")}
          consequence={t("replaceUnsavedHint")}
          label={t("draft")}
          act={() => draft.mutateAsync()}
          onClose={() => setAsking(false)}
        />
      )}
      <ImportButton path={`${path}/yaml`} consequence={t("importing")} onImported={edit.reload} />
    </Editing>
  );

  if (isEmpty) {
    const write = !isReadOnly && <Button onClick={() => edit.change(STARTER)}>{t("write")}</Button>;
    return (
      <>
        <ErrorNote error={draft.error} />
        <EmptyState
          icon={Network}
          title={t("empty")}
          action={
            <>
              {sources}
              {write}
            </>
          }
        >
          <Editing>{t("emptyHint")}</Editing>
        </EmptyState>
      </>
    );
  }
  return (
    // Wider than the other tabs, without moving the heading that they share.
    <div className="flex w-[min(100cqw-1.5rem,110rem)] flex-col gap-3 self-center">
      <div className="flex flex-wrap items-center gap-2 sm:justify-end">
        <Editing>
          <SaveButtons edit={edit} />
        </Editing>
        {sources}
        <ExportButton path={`${path}/yaml`} fileName="architecture.yaml" />
      </div>
      <ErrorNote error={edit.save.error ?? draft.error ?? error} />
      <div className="grid gap-3 lg:h-[max(30rem,100dvh-17.5rem)] lg:grid-cols-[minmax(0,3fr)_minmax(0,7fr)]">
        <div
          className={cx(
            CARD,
            "flex min-h-0 min-w-0 flex-col overflow-hidden max-lg:order-last max-lg:h-[70dvh]",
          )}
        >
          <Suspense fallback={<Loading />}>
            <YamlEditor
              key={String(isReadOnly)}
              readOnly={isReadOnly}
              text={edit.unsaved ?? savedYaml}
              faults={faults}
              onChange={edit.change}
              onSave={() => edit.save.mutate()}
            />
          </Suspense>
        </div>
        <section
          aria-label={t("diagram")}
          className={cx(CARD, "flex min-h-0 min-w-0 flex-col overflow-hidden")}
        >
          <Suspense fallback={<Loading />}>
            <Explorer model={model} />
          </Suspense>
        </section>
      </div>
    </div>
  );
}

function SaveButtons({ edit: { unsaved, save, reload } }: { edit: Edit }): ReactNode {
  const { t } = useTranslation(["architecture", "settings"]);
  const isEdited = unsaved !== undefined;
  return (
    <div className="flex flex-1 basis-72 items-center gap-2">
      <Button variant="primary" disabled={!isEdited} loading={save.isPending} onClick={() => save.mutate()}>
        {t("settings:save")}
      </Button>
      <Button disabled={!isEdited} onClick={reload}>
        {t("discard")}
      </Button>
      <span role="status" className={cx("ml-1", isEdited ? "text-ink-muted" : "text-added")}>
        {isEdited ? t("unsaved") : save.isSuccess && t("settings:saved")}
      </span>
    </div>
  );
}
