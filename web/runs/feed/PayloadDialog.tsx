import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { CallDetails } from "../../../src/protocol/api/run.ts";
import type { CallRef } from "../../../src/protocol/run/writes.ts";
import { useResource } from "../../api/queries.ts";
import { Dialog } from "../../ui/Dialog.tsx";
import { ErrorNote } from "../../ui/ErrorNote.tsx";
import { Loading } from "../../ui/Spinner.tsx";

interface PayloadDialogProps {
  runId: string;
  call: CallRef;
  onClose(): void;
}

/** A tool call as the agent made it, and the result that it was given. */
export function PayloadDialog({ runId, call, onClose }: PayloadDialogProps): ReactNode {
  const { t } = useTranslation("runs");
  const path = `/runs/${runId}/calls/${call.reply}/${call.index}`;
  const { data, error, isPending, refetch } = useResource<CallDetails>(path);
  return (
    <Dialog open onOpenChange={onClose} title={data?.tool ?? t("feed.payload.title")}>
      {isPending && <Loading />}
      <ErrorNote error={error} onRetry={refetch} />
      {data && (
        <div className="space-y-3">
          <Payload title={t("feed.payload.arguments")} text={data.arguments} />
          <Payload title={t("feed.payload.result")} text={data.result ?? t("feed.payload.noResult")} />
        </div>
      )}
    </Dialog>
  );
}

function Payload({ title, text }: { title: string; text: string }): ReactNode {
  return (
    <section>
      <h3 className="mb-1 font-medium text-ink-muted text-xs">{title}</h3>
      <pre className="wrap-anywhere whitespace-pre-wrap rounded-md border bg-surface-sunken p-3 text-xs">
        {text}
      </pre>
    </section>
  );
}
