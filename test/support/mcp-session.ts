import { onTestFinished } from "vitest";
import { openConnectors } from "../../src/connectors/session.ts";
import { createConnector } from "../../src/connectors/store.ts";
import { ConnectorInput } from "../../src/protocol/api/connectors.ts";
import { openStore } from "../../src/store/open.ts";
import { tempDir } from "./git.ts";

export const NEVER = new AbortController().signal;

export const runWith = (connectorIds: string[]) => ({ connectorIds, projectId: "any", by: { id: "anyone" } });

/** A fresh database that holds these connectors, named "tracker" unless they say otherwise. */
export async function storeWith(...connectors: object[]) {
  const store = await openStore({ dataDir: tempDir() });
  onTestFinished(() => store.close());
  const ids: string[] = [];
  for (const connector of connectors) {
    const input = ConnectorInput.parse({ name: "tracker", allProjects: true, ...connector });
    ids.push((await store.transact((tx) => createConnector(tx, input))).id);
  }
  return { store, ids };
}

/** An open session on these connectors, which closes with the test. */
export async function sessionWith(...connectors: object[]) {
  const { store, ids } = await storeWith(...connectors);
  const session = await openConnectors(store, runWith(ids), NEVER);
  onTestFinished(session.close);
  function tool(name: string) {
    const found = session.tools.find((each) => each.name === name);
    if (!found) throw new Error(`${name} is not offered. Failures: ${JSON.stringify(session.failures)}`);
    return found;
  }
  return {
    ...session,
    names: session.tools.map(({ name }) => name),
    tool,
    call: (name: string, args = {}, signal = NEVER) => tool(name).call(args, signal),
  };
}
