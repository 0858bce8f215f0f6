import { Link, useNavigate, useParams } from "@tanstack/react-router";
import { Plug, SlidersHorizontal } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useProfiles, useProviders } from "../../api/queries.ts";
import { useMe } from "../../people/access.tsx";
import { Badge, ScriptedBadge } from "../../ui/Badge.tsx";
import { buttonClass } from "../../ui/Button.tsx";
import { EmptyState } from "../../ui/EmptyState.tsx";
import { formatDuration } from "../../ui/format.ts";
import { Loaded } from "../../ui/Loaded.tsx";
import { Page } from "../../ui/Page.tsx";
import { ReadOnlyNote } from "../../ui/read-only.tsx";
import { useAgents } from "../agents/queries.ts";
import { ItemPage, ListPage } from "../ListPage.tsx";
import { Row } from "../layout.tsx";
import { ProfileForm } from "./ProfileForm.tsx";

export function ProfilesPage(): ReactNode {
  const { t } = useTranslation(["settings", "people"]);
  const { isAdmin } = useMe();
  const { data: agents } = useAgents();
  return (
    <ListPage
      say={(word) => t(`profiles.${word}`)}
      icon={SlidersHorizontal}
      addAt="/profiles/new"
      list={useProfiles()}
      note={!isAdmin && <ReadOnlyNote>{t("people:readOnly.admin")}</ReadOnlyNote>}
    >
      {({ id, name, agentId, model, timeLimitSeconds, reviewPlan, scripted }) => (
        <Row
          key={id}
          link={isAdmin ? { to: "/profiles/$profileId", params: { profileId: id } } : undefined}
          name={name}
          detail={[
            agents?.find((agent) => agent.id === agentId)?.name,
            model,
            formatDuration(timeLimitSeconds * 1_000),
          ]
            .filter(Boolean)
            .join(" · ")}
          badges={
            <>
              {reviewPlan && <Badge tone="accent">{t("profiles.reviewed")}</Badge>}
              {scripted && <ScriptedBadge />}
            </>
          }
        />
      )}
    </ListPage>
  );
}

export function NewProfilePage(): ReactNode {
  const { t } = useTranslation("settings");
  const navigate = useNavigate();
  const addProvider = (
    <Link to="/providers/new" className={buttonClass({ variant: "primary" })}>
      {t("providers.new")}
    </Link>
  );
  return (
    <Page title={t("profiles.new")} parent={<Link to="/profiles">{t("profiles.title")}</Link>}>
      <Loaded query={useProviders()}>
        {(providers) =>
          providers.length === 0 ? (
            <EmptyState icon={Plug} title={t("profiles.needsProvider")} action={addProvider} />
          ) : (
            <ProfileForm providers={providers} onSaved={() => navigate({ to: "/profiles", replace: true })} />
          )
        }
      </Loaded>
    </Page>
  );
}

export function ProfilePage(): ReactNode {
  const { t } = useTranslation("settings");
  const { profileId } = useParams({ from: "/profiles/$profileId" });
  const providers = useProviders();
  return (
    <ItemPage
      say={(word) => t(`profiles.${word}`)}
      at="/profiles"
      list={useProfiles()}
      id={profileId}
      description={t("profiles.appliesLater")}
    >
      {(profile) => (
        <Loaded query={providers}>
          {(providers) => <ProfileForm profile={profile} providers={providers} />}
        </Loaded>
      )}
    </ItemPage>
  );
}
