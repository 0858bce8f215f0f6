import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { RuleTest, RuleTestReport } from "../../src/protocol/api/rules.ts";
import { api } from "../api/client.ts";
import { serverWords } from "../messages/server-words.ts";
import { Section } from "../settings/layout.tsx";
import { useProject } from "../settings/projects/ProjectPage.tsx";
import { Button } from "../ui/Button.tsx";
import { Composer } from "../ui/Composer.tsx";
import { ErrorNote } from "../ui/ErrorNote.tsx";
import { CODE, CodeInput, Field } from "../ui/Field.tsx";
import { useFields } from "../ui/Form.tsx";

type Test = Pick<RuleTest, "file"> & { rule: object };

/** Tries the rule as it stands in the form. A result is shown only while what it tested stays the same. */
export function RuleTester({ rule }: Pick<Test, "rule">): ReactNode {
  const { t } = useTranslation("rules");
  const project = useProject();
  const { values: file, set, bind } = useFields({ path: "src/example.ts", content: "" });
  const attempt = useMutation({
    mutationFn: (test: Test) => api.post<RuleTestReport>(`/projects/${project.id}/rule-tests`, test),
  });
  const onText = { rule, file };
  const onRepository = { rule };
  const isLatest = (test: Test): boolean => JSON.stringify(test) === JSON.stringify(attempt.variables);
  const shown = isLatest(onText) || isLatest(onRepository) ? attempt : undefined;
  return (
    <Section title={t("tester.title")} hint={t("tester.hint")}>
      <Field label={t("tester.path")}>
        <CodeInput
          onKeyDown={(event) => {
            if (event.key !== "Enter") return;
            // Here Enter tests the rule, rather than saving it.
            event.preventDefault();
            attempt.mutate(onText);
          }}
          {...bind("path")}
        />
      </Field>
      <Field label={t("tester.text")}>
        <Composer
          rows={4}
          {...CODE}
          value={file.content}
          onChange={(content) => set({ content })}
          onSend={() => attempt.mutate(onText)}
        />
      </Field>
      <div className="flex flex-wrap gap-2">
        <Button loading={attempt.isPending && isLatest(onText)} onClick={() => attempt.mutate(onText)}>
          {t("tester.onText")}
        </Button>
        <Button
          disabled={!project.repository}
          loading={attempt.isPending && isLatest(onRepository)}
          onClick={() => attempt.mutate(onRepository)}
        >
          {t("tester.onRepository")}
        </Button>
      </div>
      <ErrorNote error={shown?.error} />
      <div aria-live="polite" className="empty:-mt-4">
        {shown?.data && <Report report={shown.data} />}
      </div>
    </Section>
  );
}

function Report({ report: { findings, filesChecked, truncated } }: { report: RuleTestReport }): ReactNode {
  const { t } = useTranslation("rules");
  if (filesChecked === 0 && !truncated) return <p className="text-amber">{t("tester.uncovered")}</p>;
  const byKey = new Map(findings.map((finding) => [JSON.stringify(finding), finding]));
  return (
    <div className="flex flex-col gap-2">
      <p className="font-medium">
        {t("tester.findings", { count: byKey.size })} {t("tester.checked", { count: filesChecked })}
      </p>
      {truncated && <p className="text-amber">{t("tester.truncated")}</p>}
      <ul
        aria-label={t("tester.results")}
        className="divide-y rounded-md border bg-surface-sunken empty:hidden"
      >
        {[...byKey].map(([key, { path, line, message, ...coded }]) => (
          <li key={key} className="wrap-anywhere px-3 py-2">
            <code className="text-xs">{line === undefined ? path : `${path}:${line}`}</code>
            <p className="text-ink-muted">{serverWords(message, coded)}</p>
          </li>
        ))}
      </ul>
    </div>
  );
}
