import { expect, it } from "vitest";
import { storeWith } from "../../test/support/mcp-session.ts";
import { forgeConnectorsAmong, repositoryVia } from "./repository.ts";

const url = "https://mcp.example.com/mcp";
const GITLAB = { url, token: "a-token", forge: { kind: "gitlab", gitUrl: "https://git.example.com/" } };

async function via(connector: object) {
  const { store, ids } = await storeWith(connector);
  return (repository: string, connectorId = ids[0] ?? "") =>
    repositoryVia(store, { connectorId, repository });
}

it("finds a repository in a subgroup, with the connector's token", async () => {
  const open = await via(GITLAB);

  expect(await open("acme/tools/.widgets.git")).toEqual({
    url: "https://git.example.com/acme/tools/.widgets.git",
    path: "acme/tools/.widgets",
    forge: "gitlab",
    token: "a-token",
  });
});

it("takes nothing but a path on the connector's own forge", async () => {
  const open = await via(GITLAB);
  const paths = [
    "",
    "widgets",
    "/a/b",
    "a//b",
    "a/b/",
    "../a/b",
    "a/..",
    "a/...git",
    "a/%2e%2e",
    "a\\b/c",
    "a/b?c",
    "a/b#c",
    "a/b\n",
    "-a/b",
    "a/-/b",
    "@other.example/b",
    "https://other.example/a/b",
    "git@other.example:a/b",
  ];

  for (const path of paths)
    await expect(open(path), path).rejects.toThrow("Give the repository as owner/name");
});

it("recognises GitHub's hosted server by its exact host", async () => {
  const hosts = [
    "api.githubcopilot.com.example.com",
    "API.githubcopilot.com",
    "example.com/api.githubcopilot.com",
  ];
  const { store, ids } = await storeWith(
    ...hosts.map((host) => ({ url: `https://${host}/mcp/`, token: "a-token" })),
  );
  const connectorId = ids[1] ?? "";

  expect(await forgeConnectorsAmong(store, [...ids, "gone"])).toEqual([connectorId]);
  expect(await repositoryVia(store, { connectorId, repository: "acme/widgets" })).toEqual({
    url: "https://github.com/acme/widgets.git",
    path: "acme/widgets",
    forge: "github",
    apiUrl: "https://api.github.com",
    token: "a-token",
  });
  await expect(repositoryVia(store, { connectorId, repository: "acme/widgets/tree" })).rejects.toThrow(
    "owner/name",
  );
});

it("says when the connector names no forge, or is gone", async () => {
  const open = await via({ url });

  await expect(open("acme/widgets")).rejects.toThrow("names no forge");
  await expect(open("acme/widgets", "gone")).rejects.toThrow("was deleted");
});
