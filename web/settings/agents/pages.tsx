import { Link, useNavigate, useParams } from "@tanstack/react-router";
import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Agent, AgentKindFacts } from "../../../src/protocol/api/agents.ts";
import { useProfiles, useProviders } from "../../api/queries.ts";
import { serverWords } from "../../messages/server-words.ts";
import { Badge } from "../../ui/Badge.tsx";
import { buttonClass } from "../../ui/Button.tsx";
import { Field, Options, Select } from "../../ui/Field.tsx";
import { Loaded } from "../../ui/Loaded.tsx";
import { Page } from "../../ui/Page.tsx";
import { ItemPage } from "../ListPage.tsx";
import { Columns, Row, Rows, Section } from "../layout.tsx";
import { ModelField, ModelTest, useModelTest } from "../providers/model.tsx";
import { AgentForm } from "./AgentForm.tsx";
import { InstallOffer, notInstalled, SandboxWarning, Standing } from "./installing.tsx";
import { useAgentKinds, useAgents } from "./queries.ts";

const TONES = { installing: "accent", ready: "green", failed: "red" } as const;

export function AgentsPage(): ReactNode {
  const { t } = useTranslation("settings");
  const kinds = useAgentKinds();
  const add = (
    <Link to="/agents/new" className={buttonClass({ variant: "primary" })}>
      <Plus />
      {t("agents.new")}
    </Link>
  );
  return (
    <Page title={t("agents.title")} description={t("agents.description")} actions={add}>
      <SandboxWarning />
      <Loaded query={useAgents()}>
        {(agents) => (
          <Loaded query={kinds}>
            {({ items }) => (
              <>
                <Rows>
                  <Row name={t("agents.builtin")} detail={t("agents.builtinHint")} />
                  {agents.map((agent) => (
                    <AgentRow key={agent.id} agent={agent} />
                  ))}
                </Rows>
                <Offers kinds={notInstalled(items, agents)} />
              </>
            )}
          </Loaded>
        )}
      </Loaded>
    </Page>
  );
}

function AgentRow({ agent }: { agent: Agent }): ReactNode {
  const { t } = useTranslation("settings");
  const { id, name, command, args = [], version, status, progress, detail } = agent;
  const program = version ? t("agents.version", { version }) : [command, ...args].join(" ");
  const news = progress ? t("agents.progress", { ...progress }) : detail && serverWords(detail, agent);
  return (
    <Row
      link={{ to: "/agents/$agentId", params: { agentId: id } }}
      name={name}
      detail={news ?? program}
      badges={<Badge tone={TONES[status]}>{t(`agents.statuses.${status}`)}</Badge>}
    />
  );
}

function Offers({ kinds }: { kinds: AgentKindFacts[] }): ReactNode {
  const { t } = useTranslation("settings");
  if (kinds.length === 0) return null;
  return (
    <Section title={t("agents.offers")} hint={t("agents.offersHint")}>
      {kinds.map((facts) => (
        <InstallOffer key={facts.kind} facts={facts} />
      ))}
    </Section>
  );
}

export function NewAgentPage(): ReactNode {
  const { t } = useTranslation("settings");
  const navigate = useNavigate();
  const open = ({ id }: Agent): Promise<void> =>
    navigate({ to: "/agents/$agentId", params: { agentId: id }, replace: true });
  return (
    <Page title={t("agents.new")} parent={<Link to="/agents">{t("agents.title")}</Link>}>
      <Section title={t("agents.program")}>
        <Loaded query={useAgentKinds()}>{({ items }) => <AgentForm kinds={items} onSaved={open} />}</Loaded>
      </Section>
    </Page>
  );
}

export function AgentPage(): ReactNode {
  const { t } = useTranslation("settings");
  const { agentId } = useParams({ from: "/agents/$agentId" });
  const kinds = useAgentKinds();
  const [saves, setSaves] = useState(0);
  return (
    <ItemPage
      say={(word) => t(`agents.${word}`)}
      at="/agents"
      list={useAgents()}
      id={agentId}
      description={t("agents.appliesNext")}
    >
      {(agent) => (
        <>
          <SandboxWarning />
          <Standing agent={agent} />
          <Loaded query={kinds}>
            {({ items }) => (
              <>
                <Trial
                  agent={agent}
                  speaks={items.find(({ kind }) => kind === agent.kind)?.speaks ?? []}
                  saves={saves}
                />
                <Section title={t("agents.program")}>
                  <AgentForm agent={agent} kinds={items} onSaved={() => setSaves((count) => count + 1)} />
                </Section>
              </>
            )}
          </Loaded>
        </>
      )}
    </ItemPage>
  );
}

interface TrialProps {
  agent: Agent;
  speaks: AgentKindFacts["speaks"];
  /** Each save drops the last result, which was about other settings. */
  saves: number;
}

function Trial({ agent, speaks, saves }: TrialProps): ReactNode {
  const { t } = useTranslation("settings");
  const { data: profiles = [] } = useProfiles();
  const providers = useProviders().data?.filter(({ kind }) => speaks.includes(kind));
  const [chosen, setChosen] = useState<{ providerId: string; model?: string }>();
  const inUse = profiles.find(({ agentId }) => agentId === agent.id);
  const providerId = chosen?.providerId ?? inUse?.providerId ?? providers?.[0]?.id;
  const model =
    chosen?.model ?? [inUse, ...profiles].find((profile) => profile?.providerId === providerId)?.model ?? "";
  const tested = { agentId: agent.id, providerId: providerId ?? "", model };
  const test = useModelTest(tested, saves);
  if (!providers) return null;
  if (providerId === undefined) {
    const addProvider = (
      <Link to="/providers/new" className={buttonClass()}>
        {t("providers.new")}
      </Link>
    );
    const kinds = speaks.map((kind) => t(`providers.kinds.${kind}`)).join(", ");
    return (
      <Section title={t("agents.trial")} hint={t("agents.needsProvider", { kinds })} action={addProvider}>
        {null}
      </Section>
    );
  }
  return (
    <Section title={t("agents.trial")} hint={t("agents.trialHint")}>
      <Columns>
        <Field label={t("profiles.provider")}>
          <Select value={providerId} onChange={({ target }) => setChosen({ providerId: target.value })}>
            <Options of={providers} />
          </Select>
        </Field>
        <ModelField
          providerId={providerId}
          value={model}
          onChange={(model) => setChosen({ providerId, model })}
        />
      </Columns>
      <ModelTest test={test} of={tested} />
    </Section>
  );
}
