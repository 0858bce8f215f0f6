import { Link } from "@tanstack/react-router";
import { Box } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { clip } from "../../src/protocol/clip.ts";
import type { Memory } from "../../src/protocol/memory.ts";
import { api } from "../api/client.ts";
import { refresh } from "../api/queries.ts";
import { useProject } from "../settings/projects/ProjectPage.tsx";
import { RowButtons } from "../settings/RowButtons.tsx";
import { Badge } from "../ui/Badge.tsx";
import { formatDateTime } from "../ui/format.ts";

interface MemoryRowProps {
  list: string;
  memory: Memory;
  /** The model's elements, by id. */
  names: ReadonlyMap<string, string>;
  onEdit(): void;
}

export function MemoryRow({ list, memory, names, onEdit }: MemoryRowProps): ReactNode {
  const { t } = useTranslation("memory");
  const projectId = useProject().id;
  const { kind, content, elements, createdAt, confirmedAt, confirmations, runId } = memory;
  async function remove(): Promise<void> {
    await api.delete(`${list}/${memory.id}`);
    await refresh(list);
  }
  return (
    <li className="flex items-start py-3 pr-2 pl-4">
      <div className="wrap-anywhere min-w-0 flex-1">
        <p className="whitespace-pre-wrap">{content}</p>
        <div className="mt-2 flex flex-wrap items-center gap-x-3 gap-y-1 text-ink-muted text-xs [&_a]:text-accent [&_a:hover]:underline">
          <Badge>{t(`kinds.${kind}`)}</Badge>
          {elements.map((element) => (
            <span key={element} className="flex items-center gap-1">
              <Box className="size-3 shrink-0" />
              {names.has(element) ? (
                <Link to="/projects/$projectId/architecture" params={{ projectId }} search={{ element }}>
                  {names.get(element)}
                </Link>
              ) : (
                element
              )}
            </span>
          ))}
          <time dateTime={createdAt}>{formatDateTime(createdAt)}</time>
          {confirmations > 0 && (
            <span title={formatDateTime(confirmedAt)}>{t("confirmed", { count: confirmations })}</span>
          )}
          {runId && (
            <Link to="/runs/$runId" params={{ runId }}>
              {t("source")}
            </Link>
          )}
        </div>
      </div>
      <RowButtons name={clip(content, 60)} consequence={t("deleting")} onEdit={onEdit} remove={remove} />
    </li>
  );
}
