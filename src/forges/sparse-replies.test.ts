import { describe, expect, it } from "vitest";
import { connect, PULL, signal } from "../../test/support/forges/contract.ts";
import { listenOnLoopback } from "../../test/support/loopback.ts";
import type { HostedKind } from "./kinds.ts";

const url = "https://forge.example.com/acme/widgets/7";
const GITHUB = {
  created: { number: 7, html_url: url },
  list: [{ number: 7, html_url: url, head: { ref: PULL.branch } }],
  merged: { state: "closed", merged: true },
};
const BITBUCKET = { id: 7, links: { html: { href: url } } };

/** A forge that knows only these requests, and sends only these fields. */
function forgeWith(forge: HostedKind, replies: Record<string, unknown>) {
  return listenOnLoopback(({ method, url: path = "" }, response) => {
    const reply = replies[`${method} ${path.split("?")[0]}`];
    response.writeHead(reply ? 200 : 404).end(JSON.stringify(reply ?? {}));
  }).then(({ url: apiUrl }) => {
    return connect({ forge, url: `${apiUrl}/acme/widgets.git`, apiUrl, token: "token" });
  });
}

describe.each([
  { kind: "github", path: "/repos/acme/widgets/pulls", ...GITHUB },
  { kind: "gitea", path: "/api/v1/repos/acme/widgets/pulls", ...GITHUB },
  {
    kind: "gitlab",
    path: "/api/v4/projects/acme%2Fwidgets/merge_requests",
    created: { iid: 7, web_url: url },
    list: [{ iid: 7, web_url: url, source_branch: PULL.branch, source_project_id: 1 }],
    merged: { state: "merged" },
  },
  {
    kind: "bitbucket",
    path: "/2.0/repositories/acme/widgets/pullrequests",
    created: BITBUCKET,
    list: { values: [{ ...BITBUCKET, source: { branch: { name: PULL.branch } } }] },
    merged: { state: "MERGED" },
  },
] as const)("$kind, saying as little as it can", ({ kind, path, created, list, merged }) => {
  it.each([true, false])("opens a pull request that it cannot search for (draft: %s)", async (draft) => {
    const forge = await forgeWith(kind, { [`POST ${path}`]: created });
    expect(await forge.openPullRequest({ ...PULL, draft }, signal)).toEqual({
      opened: true,
      pullRequest: { number: 7, url, draft },
    });
  });

  it("has its open pull request adopted", async () => {
    const forge = await forgeWith(kind, { [`GET ${path}`]: list });
    expect(await forge.openPullRequest(PULL, signal)).toMatchObject({ pullRequest: { number: 7 } });
  });

  it("is understood when a pull request was merged", async () => {
    const forge = await forgeWith(kind, { [`GET ${path}/7`]: { ...created, ...merged } });
    expect(await forge.getPullRequest(7, signal)).toMatchObject({ state: "merged" });
  });
});
