import { keepPreviousData } from "@tanstack/react-query";
import { useNavigate, useSearch } from "@tanstack/react-router";
import { NotebookPen, Plus, SearchX } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Memory } from "../../src/protocol/memory.ts";
import { usePages } from "../api/queries.ts";
import { useArchitecture } from "../architecture/queries.ts";
import { Rows } from "../settings/layout.tsx";
import { useProject } from "../settings/projects/ProjectPage.tsx";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { EmptyState } from "../ui/EmptyState.tsx";
import { ErrorNote } from "../ui/ErrorNote.tsx";
import { Input } from "../ui/Field.tsx";
import { Loaded } from "../ui/Loaded.tsx";
import { Editing } from "../ui/read-only.tsx";
import { useSettled } from "../ui/useSettled.ts";
import { MemoryForm } from "./MemoryForm.tsx";
import { MemoryRow } from "./MemoryRow.tsx";

export function MemoryTab(): ReactNode {
  const { t } = useTranslation("memory");
  const navigate = useNavigate();
  const project = useProject();
  const path = `/projects/${project.id}/memories`;
  // The address follows the box, a moment too late to be the box's value.
  const [typed, setTyped] = useState(useSearch({ from: "/projects/$projectId/memory" }).query ?? "");
  const query = useSettled(typed).trim();
  const [editing, setEditing] = useState<Memory | "new">();
  const elements = useArchitecture(project.id).data?.elements ?? [];
  const names = new Map(elements.map(({ id, name }) => [id, name]));
  const list = usePages<Memory>(path, {
    query: { query },
    keyOf: ({ id }) => id,
    placeholderData: keepPreviousData,
  });

  function search(text: string): void {
    setTyped(text);
    void navigate({ to: ".", search: { query: text || undefined }, replace: true });
  }

  return (
    <>
      <p className="text-ink-muted">{t("description")}</p>
      <div className="flex gap-2">
        <Input
          type="search"
          aria-label={t("search")}
          placeholder={t("search")}
          value={typed}
          onChange={({ target }) => search(target.value)}
        />
        <Editing>
          <Button variant="primary" onClick={() => setEditing("new")}>
            <Plus />
            {t("new")}
          </Button>
        </Editing>
      </div>
      <Loaded query={list}>
        {(memories) =>
          memories.length === 0 ? (
            <EmptyState icon={query ? SearchX : NotebookPen} title={t(query ? "noMatch" : "empty")}>
              {query ? t("noMatchHint") : <Editing>{t("emptyHint")}</Editing>}
            </EmptyState>
          ) : (
            <Rows>
              {memories.map((memory) => (
                <MemoryRow
                  key={memory.id}
                  list={path}
                  memory={memory}
                  names={names}
                  onEdit={() => setEditing(memory)}
                />
              ))}
            </Rows>
          )
        }
      </Loaded>
      {list.isFetchNextPageError && <ErrorNote error={list.error} />}
      {list.hasNextPage && (
        <Button
          className="self-center"
          loading={list.isFetchingNextPage}
          onClick={() => list.fetchNextPage()}
        >
          {t("more")}
        </Button>
      )}
      {editing && (
        <Dialog open onOpenChange={() => setEditing(undefined)} title={t(editing === "new" ? "new" : "edit")}>
          <MemoryForm
            list={path}
            memory={editing === "new" ? undefined : editing}
            names={names}
            onSaved={() => setEditing(undefined)}
          />
        </Dialog>
      )}
    </>
  );
}
