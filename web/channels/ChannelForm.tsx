import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Channel, ChannelInput } from "../../src/protocol/api/channels.ts";
import { SaveBar } from "../settings/form/SaveBar.tsx";
import { inList, useSettingsForm } from "../settings/form/useSettingsForm.ts";
import { Columns } from "../settings/layout.tsx";
import { type Patch, textOrNull } from "../settings/patch.ts";
import { Field, Input, Select, Switch } from "../ui/Field.tsx";
import { Form } from "../ui/Form.tsx";

const EXAMPLES = {
  slack: "https://hooks.slack.com/services/…",
  webhook: "https://example.com/hooks/ridealong",
};

interface ChannelFormProps {
  list: string;
  channel: Channel | undefined;
  onSaved(channel: Channel): void;
}

export function ChannelForm({ list, channel, onSaved }: ChannelFormProps): ReactNode {
  const { t } = useTranslation(["channels", "settings"]);
  // A stored address comes back with parts left out, so it cannot be edited, only replaced.
  const form = useSettingsForm({
    saved: channel,
    valuesOf: (saved) => ({
      kind: saved?.kind ?? "slack",
      name: saved?.name ?? "",
      url: "",
      renewsSecret: false,
    }),
    bodyOf: ({ kind, name, url, renewsSecret }): Patch<ChannelInput> => ({
      kind,
      name: textOrNull(name),
      url: url.trim() || undefined,
      secret: renewsSecret ? null : undefined,
    }),
    send: inList<Channel>(list, channel?.id),
    onSaved,
  });
  const { values, bind, toggle } = form;
  const { kind } = values;
  return (
    <Form {...form.props}>
      <Columns>
        <Field {...bind("kind")} label={t("kind")}>
          <Select disabled={channel !== undefined}>
            <option value="slack">{t("kinds.slack")}</option>
            <option value="webhook">{t("kinds.webhook")}</option>
          </Select>
        </Field>
        <Field {...bind("name")} label={t("settings:name")}>
          <Input placeholder={t(`kinds.${kind}`)} />
        </Field>
      </Columns>
      <Field {...bind("url")} label={t("url")} hint={t(channel ? "urlKept" : `urlHints.${kind}`)}>
        <Input type="url" required={!channel} placeholder={channel?.url ?? EXAMPLES[kind]} />
      </Field>
      {channel?.kind === "webhook" && (
        <Switch label={t("renew")} hint={t("renewHint")} {...toggle("renewsSecret")} />
      )}
      <SaveBar form={form} label={channel ? undefined : t("add")} />
    </Form>
  );
}
