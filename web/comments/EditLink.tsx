import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { fileOf } from "../../src/protocol/run/changes.ts";
import { visible } from "../changes/visible.ts";
import { useRun } from "../runs/RunContext.tsx";

/** Leads to one write. An abandoned write is not in Changes, so it gets no link. */
export function EditLink({ writeId }: { writeId: string }): ReactNode {
  const { t } = useTranslation("comments");
  const { id: runId, writes } = useRun().state;
  const file = fileOf(writes, writeId);
  if (!file) return null;
  const edit = file.writes.findIndex(({ id }) => id === writeId) + 1;
  return (
    <Link
      to="/runs/$runId/changes"
      params={{ runId }}
      search={{ file: file.path, write: writeId }}
      className="wrap-anywhere block w-fit pointer-coarse:min-h-11 pointer-coarse:content-center text-accent text-xs underline underline-offset-2"
    >
      {t("evidence.showEdit", { edit, path: visible(file.path) })}
    </Link>
  );
}
