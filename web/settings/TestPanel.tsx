import { useMutation } from "@tanstack/react-query";
import { CircleCheck, CircleMinus, CircleX } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { TestReport } from "../../src/protocol/settings.ts";
import { serverWords } from "../messages/server-words.ts";
import { Button } from "../ui/Button.tsx";
import { ErrorNote } from "../ui/ErrorNote.tsx";

const MARKS = {
  passed: <CircleCheck className="size-4 text-added" />,
  failed: <CircleX className="size-4 text-removed" />,
  skipped: <CircleMinus className="size-4 text-ink-muted" />,
};

interface TestPanelProps {
  /** The settings under test. A result is shown only while they stay the same. */
  subject: unknown;
  test(): Promise<TestReport>;
  hint: string;
  label?: string;
  disabled: boolean;
}

export function TestPanel({ subject, test, hint, label, disabled }: TestPanelProps): ReactNode {
  const { t } = useTranslation("settings");
  const current = JSON.stringify(subject);
  const attempt = useMutation<TestReport, Error, string>({ mutationFn: test });
  const shown = attempt.variables === current ? attempt : undefined;
  return (
    <div className="rounded-md border bg-surface-sunken p-3">
      <div className="flex items-center justify-between gap-3">
        <p className="text-ink-muted text-xs">{hint}</p>
        <Button disabled={disabled} loading={shown?.isPending} onClick={() => attempt.mutate(current)}>
          {label ?? t("test.action")}
        </Button>
      </div>
      <ErrorNote error={shown?.error} className="mt-3" />
      <ul aria-live="polite" aria-label={t("test.results")}>
        {shown?.data?.checks.map(({ name, result, detail, ...coded }) => (
          <li key={name} className="mt-2 flex gap-2">
            <span className="mt-0.5">{MARKS[result]}</span>
            <div className="wrap-anywhere min-w-0">
              <p>
                {t(`test.checks.${name}`)}: {t(`test.${result}`)}
              </p>
              {detail && (
                <p className="whitespace-pre-line text-ink-muted text-xs">{serverWords(detail, coded)}</p>
              )}
            </div>
          </li>
        ))}
      </ul>
    </div>
  );
}
