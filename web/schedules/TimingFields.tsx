import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { SchedulePreview, Timing } from "../../src/protocol/api/schedules.ts";
import { Columns } from "../settings/layout.tsx";
import { Button } from "../ui/Button.tsx";
import { ErrorNote } from "../ui/ErrorNote.tsx";
import { CodeInput, Field, Options, Select } from "../ui/Field.tsx";
import type { Fields } from "../ui/Form.tsx";
import { useSettled } from "../ui/useSettled.ts";
import { usePreview } from "./queries.ts";

export const PRESETS = {
  nightly: "0 3 * * *",
  weekdays: "0 9 * * 1-5",
  weekly: "0 9 * * 1",
  monthly: "0 9 1 * *",
};

const TIME_ZONES = ["UTC", ...Intl.supportedValuesOf("timeZone")];

export function TimingFields({ fields: { values, set, bind } }: { fields: Fields<Timing> }): ReactNode {
  const { cron, timeZone } = values;
  const { t } = useTranslation("schedules");
  const settled = useSettled(cron).trim();
  const preview = usePreview({ cron: settled, timeZone });
  return (
    <>
      <Columns>
        <Field {...bind("cron")} label={t("cron")} hint={t("cronHint")}>
          <CodeInput required />
        </Field>
        <Field {...bind("timeZone")} label={t("timeZone")}>
          <Select>
            {/* A browser lists one name for each zone, and the schedule may use another. */}
            <Options
              of={[...new Set([...TIME_ZONES, timeZone])]}
              label={(zone) => zone.replaceAll("_", " ")}
            />
          </Select>
        </Field>
      </Columns>
      <div className="flex flex-wrap gap-2">
        {(Object.keys(PRESETS) as (keyof typeof PRESETS)[]).map((preset) => (
          <Button key={preset} size="sm" onClick={() => set({ cron: PRESETS[preset] })}>
            {t(`presets.${preset}`)}
          </Button>
        ))}
      </div>
      <section
        aria-label={t("preview")}
        aria-live="polite"
        className="min-h-38 rounded-md border bg-surface-sunken p-3"
      >
        <ErrorNote error={preview.error} />
        {settled !== "" && preview.data && (
          <>
            <p className="mb-1 font-medium">{preview.data.description}</p>
            <NextTimes times={preview.data.nextTimes} />
          </>
        )}
      </section>
    </>
  );
}

export function NextTimes({ times }: { times: SchedulePreview["nextTimes"] }): ReactNode {
  return (
    <ol className="text-ink-muted tabular-nums">
      {times.map(({ at, text }) => (
        <li key={at} className="first:text-ink">
          <time dateTime={at}>{text}</time>
        </li>
      ))}
    </ol>
  );
}
