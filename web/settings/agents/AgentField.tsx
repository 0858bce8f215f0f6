import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Agent } from "../../../src/protocol/api/agents.ts";
import type { ProviderKind } from "../../../src/protocol/models.ts";
import { Field, Select } from "../../ui/Field.tsx";
import type { Held } from "../../ui/Form.tsx";
import { InstallOffer, notInstalled, SandboxWarning, Standing } from "./installing.tsx";
import { useAgentKinds, useAgents } from "./queries.ts";

/** Its value is empty for the built-in agent. */
interface AgentFieldProps extends Held<string, Agent | undefined> {
  /** Leaves out the agents that cannot speak to it. */
  providerKind?: ProviderKind;
}

/** Chooses an agent, and installs one on the spot. */
export function AgentField({ value: agentId, providerKind, onChange, ...field }: AgentFieldProps): ReactNode {
  const { t } = useTranslation("settings");
  const { data: agents = [] } = useAgents();
  const kinds = (useAgentKinds().data?.items ?? []).filter(
    ({ speaks }) => !providerKind || speaks.includes(providerKind),
  );
  const [picked, setPicked] = useState("");
  const offers = notInstalled(kinds, agents);
  const offer = offers.find(({ kind }) => kind === picked);
  const agent = agents.find(({ id }) => id === agentId);

  function choose(value: string): void {
    setPicked(value);
    onChange(agents.find(({ id }) => id === value));
  }

  return (
    <>
      <Field {...field} label={t("agents.label")} hint={t("agents.choiceHint")}>
        <Select
          ref={(select) =>
            select?.setCustomValidity(offer ? t("agents.installFirst", { name: offer.title }) : "")
          }
          value={offer?.kind ?? agentId}
          onChange={({ target }) => choose(target.value)}
        >
          <option value="">{t("agents.builtin")}</option>
          {agents
            .filter((each) => each === agent || kinds.some(({ kind }) => kind === each.kind))
            .map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          {offers.map(({ kind, title }) => (
            <option key={kind} value={kind}>
              {t("agents.notInstalled", { name: title })}
            </option>
          ))}
        </Select>
      </Field>
      {(offer || agent) && <SandboxWarning />}
      {offer && (
        <div className="rounded-md border bg-surface-sunken p-3">
          <InstallOffer key={offer.kind} facts={offer} onAdded={onChange} />
        </div>
      )}
      {agent && <Standing agent={agent} />}
    </>
  );
}
