import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Connector, ConnectorReport } from "../../src/protocol/api/connectors.ts";
import { api } from "../api/client.ts";
import { serverWords } from "../messages/server-words.ts";
import { SaveBar } from "../settings/form/SaveBar.tsx";
import { inList, useSettingsForm } from "../settings/form/useSettingsForm.ts";
import { Section } from "../settings/layout.tsx";
import { Button } from "../ui/Button.tsx";
import { ErrorNote } from "../ui/ErrorNote.tsx";
import { Form } from "../ui/Form.tsx";
import { type Marks, ToolRow } from "./ToolRow.tsx";

/** Each of the connector's `saves` drops the last report, which was about other settings. */
export function Tools({ connector, saves }: { connector: Connector; saves: number }): ReactNode {
  const { t } = useTranslation(["connectors", "settings"]);
  // Kept apart from the test, so that the list stays put while it is tested again.
  const [last, setLast] = useState<{ saves: number; report: ConnectorReport }>();
  const test = useMutation({
    mutationFn: (_saves: number) => api.post<ConnectorReport>(`/connectors/${connector.id}/test`),
    onSuccess: (report, saves) => setLast({ saves, report }),
  });
  const form = useSettingsForm({
    saved: connector,
    valuesOf: ({ readOnlyTools, allowedTools }: Connector = connector): Marks => ({
      readOnlyTools,
      allowedTools,
    }),
    bodyOf: (marks) => marks,
    send: inList<Connector>("/connectors", connector.id),
    onSaved: () => test.mutateAsync(saves).catch(() => undefined),
  });
  const report = last?.saves === saves ? last.report : undefined;
  return (
    <Section
      title={t("tools.title")}
      hint={t("tools.hint")}
      action={
        <Button loading={test.isPending} onClick={() => test.mutate(saves)}>
          {t("settings:test.action")}
        </Button>
      }
    >
      <ErrorNote error={test.error ?? (report?.detail && serverWords(report.detail, report))} />
      {report?.ok && (
        <p role="status" className="text-added">
          {t("tools.connected", { count: report.tools.length, prefix: connector.toolPrefix })}
        </p>
      )}
      {report && report.tools.length > 0 && (
        <Form {...form.props}>
          <ul
            aria-label={t("tools.title")}
            className="max-h-[60dvh] divide-y overflow-y-auto rounded-md border"
          >
            {report.tools.map((tool, place) => (
              // A server may list one name twice.
              <ToolRow key={place} tool={tool} connector={connector} marks={form} />
            ))}
          </ul>
          <SaveBar form={form} label={t("tools.save")} />
        </Form>
      )}
    </Section>
  );
}
