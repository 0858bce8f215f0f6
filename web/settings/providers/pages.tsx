import { Link, useNavigate, useParams } from "@tanstack/react-router";
import { Plug } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Provider } from "../../../src/protocol/settings.ts";
import { refresh, useProfiles, useProviders } from "../../api/queries.ts";
import { ScriptedBadge } from "../../ui/Badge.tsx";
import { Page } from "../../ui/Page.tsx";
import { ItemPage, ListPage } from "../ListPage.tsx";
import { Row, Section } from "../layout.tsx";
import { EnvironmentKeys } from "./EnvironmentKeys.tsx";
import { ModelField, ModelTest, useModelTest } from "./model.tsx";
import { ProviderForm } from "./ProviderForm.tsx";

export function ProvidersPage(): ReactNode {
  const { t } = useTranslation("settings");
  return (
    <ListPage say={(word) => t(`providers.${word}`)} icon={Plug} addAt="/providers/new" list={useProviders()}>
      {({ id, name, kind, baseUrl }) => (
        <Row
          key={id}
          link={{ to: "/providers/$providerId", params: { providerId: id } }}
          name={name}
          detail={[t(`providers.kinds.${kind}`), baseUrl].filter(Boolean).join(" · ")}
          badges={kind === "scripted" && <ScriptedBadge />}
        />
      )}
    </ListPage>
  );
}

export function NewProviderPage(): ReactNode {
  const { t } = useTranslation("settings");
  const navigate = useNavigate();
  const open = ({ id }: Provider): Promise<void> =>
    navigate({ to: "/providers/$providerId", params: { providerId: id }, replace: true });
  return (
    <Page title={t("providers.new")} parent={<Link to="/providers">{t("providers.title")}</Link>}>
      <EnvironmentKeys onAdded={open} />
      <Section title={t("providers.endpoint")}>
        <ProviderForm submitLabel={t("providers.add")} onSaved={open} />
      </Section>
    </Page>
  );
}

export function ProviderPage(): ReactNode {
  const { t } = useTranslation("settings");
  const { providerId } = useParams({ from: "/providers/$providerId" });
  const [saves, setSaves] = useState(0);
  function onSaved(): void {
    setSaves((count) => count + 1);
    void refresh(`/providers/${providerId}/models`);
  }
  return (
    <ItemPage say={(word) => t(`providers.${word}`)} at="/providers" list={useProviders()} id={providerId}>
      {(provider) => (
        <>
          <Section title={t("providers.endpoint")}>
            <ProviderForm provider={provider} onSaved={onSaved} />
          </Section>
          <Trial providerId={providerId} saves={saves} />
        </>
      )}
    </ItemPage>
  );
}

/** Each save drops the last result, which was about other settings. */
function Trial({ providerId, saves }: { providerId: string; saves: number }): ReactNode {
  const { t } = useTranslation("settings");
  const [typed, setTyped] = useState<string>();
  const inUse = useProfiles().data?.find((profile) => profile.providerId === providerId);
  const model = typed ?? inUse?.model ?? "";
  const test = useModelTest({ providerId, model }, saves);
  return (
    <Section title={t("providers.trial")} hint={t("providers.trialHint")}>
      <ModelField providerId={providerId} value={model} onChange={setTyped} />
      <ModelTest test={test} of={{ providerId, model }} />
    </Section>
  );
}
