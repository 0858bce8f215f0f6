import { useMutation } from "@tanstack/react-query";
import { CircleCheck, CircleMinus, CircleX } from "lucide-react";
import { type ReactNode, useRef } from "react";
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

export interface Test {
  isRunning: boolean;
  error: Error | null;
  report: TestReport | undefined;
  run(): Promise<boolean>;
  /** Runs it, unless these settings have passed already. */
  passes(): Promise<boolean>;
}

/** A result stands only while its `subject`, the settings under test, stays the same. */
export function useTest(
  subject: unknown,
  test: () => Promise<TestReport | undefined>,
  savesFirst = false,
): Test {
  const current = JSON.stringify(subject);
  const latest = useRef(current);
  latest.current = current;
  const attempt = useMutation({
    // Saving empties a form's secrets, and what is tested is then what was saved.
    mutationFn: async (given: string) => ({ report: await test(), of: savesFirst ? latest.current : given }),
  });
  const report = attempt.data?.of === current ? attempt.data.report : undefined;
  const run = (): Promise<boolean> =>
    attempt.mutateAsync(current).then(
      ({ report }) => report?.ok === true,
      () => false,
    );
  return {
    isRunning: attempt.isPending && (savesFirst || attempt.variables === current),
    error: attempt.variables === current ? attempt.error : null,
    report,
    run,
    passes: async () => report?.ok || run(),
  };
}

interface TestPanelProps {
  test: Test;
  hint: string;
  label?: string;
  disabled: boolean;
}

export function TestPanel({ test, hint, label, disabled }: TestPanelProps): ReactNode {
  const { t } = useTranslation("settings");
  return (
    <div className="rounded-md border bg-surface-sunken p-3">
      <div className="flex items-center justify-between gap-3">
        <p className="text-ink-muted text-xs">{hint}</p>
        <Button disabled={disabled} loading={test.isRunning} onClick={test.run}>
          {label ?? t("test.action")}
        </Button>
      </div>
      <ErrorNote error={test.error} className="mt-3" />
      <ul aria-live="polite" aria-label={t("test.results")}>
        {test.report?.checks.map(({ name, result, detail, ...coded }) => (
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
