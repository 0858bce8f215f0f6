import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { HOST_PRESETS } from "../../src/protocol/api/host-presets.ts";
import type { SandboxReply, SandboxSettings } from "../../src/protocol/api/sandbox.ts";
import { SaveBar } from "../settings/form/SaveBar.tsx";
import { useSettingsForm } from "../settings/form/useSettingsForm.ts";
import { Section } from "../settings/layout.tsx";
import { useProject } from "../settings/projects/ProjectPage.tsx";
import { Button } from "../ui/Button.tsx";
import { CodeBox, Field, Switch } from "../ui/Field.tsx";
import { Form } from "../ui/Form.tsx";
import { Editing, useReadOnly } from "../ui/read-only.tsx";
import { changeSandbox } from "./api.ts";

const MOST_ROWS = 16;

export function SandboxSection({ saved }: { saved: SandboxReply }): ReactNode {
  const { t } = useTranslation("checks");
  const project = useProject();
  const isReadOnly = useReadOnly();
  const form = useSettingsForm({
    saved: saved as SandboxSettings,
    valuesOf: ({ shell, openSetup, allowedHosts, env }: SandboxSettings = saved) => ({
      shell,
      openSetup,
      allowedHosts: allowedHosts.join("\n"),
      env: Object.entries(env)
        .map(([name, value]) => `${name}=${isReadOnly ? "•••" : value}`)
        .join("\n"),
    }),
    bodyOf: (values) => ({
      ...values,
      allowedHosts: hostsIn(values.allowedHosts),
      env: variablesIn(values.env),
    }),
    send: (decide) => changeSandbox(project.id, (current) => decide(current).changes),
  });
  const { values, set, bind, toggle } = form;
  const listed = hostsIn(values.allowedHosts);
  return (
    <Section title={t("sandbox.title")} hint={t("sandbox.description")}>
      <Form {...form.props}>
        <Switch
          label={t("sandbox.shell")}
          hint={t(saved.sandbox.available ? "sandbox.shellHint" : "sandbox.shellAbsent")}
          {...toggle("shell")}
        />
        <Field {...bind("allowedHosts")} label={t("sandbox.hosts")} hint={t("sandbox.hostsHint")}>
          <CodeBox rows={Math.min(values.allowedHosts.split("\n").length + 1, MOST_ROWS)} />
          <Editing>
            <div className="flex flex-wrap gap-1.5">
              {Object.entries(HOST_PRESETS).map(([name, preset]) => (
                <Button
                  key={name}
                  size="sm"
                  aria-label={t("sandbox.addPreset", { name })}
                  disabled={preset.every((host) => listed.includes(host))}
                  onClick={() => set({ allowedHosts: [...new Set([...listed, ...preset])].join("\n") })}
                >
                  <Plus />
                  {name}
                </Button>
              ))}
            </div>
          </Editing>
        </Field>
        <Switch label={t("sandbox.openSetup")} hint={t("sandbox.openSetupHint")} {...toggle("openSetup")} />
        <Field {...bind("env")} label={t("sandbox.variables")} hint={t("sandbox.variablesHint")}>
          <CodeBox placeholder="TZ=UTC" />
        </Field>
        <SaveBar form={form} />
      </Form>
    </Section>
  );
}

function hostsIn(text: string): string[] {
  return text.split(/[\s,]+/).filter(Boolean);
}

function variablesIn(text: string): Record<string, string> {
  const lines = text.split("\n").filter((line) => line.trim() !== "");
  return Object.fromEntries(
    lines.map((line) => {
      const [name = "", ...value] = line.split("=");
      return [name.trim(), value.join("=")];
    }),
  );
}
