import type { RequestListener } from "node:http";
import { expect, it, onTestFinished, vi } from "vitest";
import { connect, PULL, signal } from "../../test/support/forges/contract.ts";
import { listenOnLoopback } from "../../test/support/loopback.ts";

const TOKEN = "CANARY123";

async function serve(listener: RequestListener) {
  const paths: (string | undefined)[] = [];
  const { close, url: apiUrl } = await listenOnLoopback((request, response) => {
    paths.push(request.url);
    listener(request, response);
  });
  const repository = { forge: "github", url: `${apiUrl}/acme/widgets.git`, apiUrl, token: TOKEN } as const;
  return { close, paths, apiUrl, repository, forge: connect(repository) };
}

it("does not follow a redirect to another server", async () => {
  const other = await serve((_, response) => response.end("{}"));
  const { forge } = await serve((_, response) => response.writeHead(307, { location: other.apiUrl }).end());
  await expect(forge.getPullRequest(1, signal)).rejects.toThrow(`redirects to ${other.apiUrl}`);
  expect(other.paths).toEqual([]);
});

it("gives up on redirects that go in a circle", async () => {
  const { forge, paths } = await serve((_, response) =>
    response.writeHead(302, { location: "/again" }).end(),
  );
  await expect(forge.getPullRequest(1, signal)).rejects.toThrow("redirects");
  expect(paths).toHaveLength(4);
});

it("asks its own server for the next page, wherever the link points, and not for ever", async () => {
  const other = await serve((_, response) => response.end("[]"));
  const link = `<${other.apiUrl}/list?page=2>; rel="next"`;
  const { forge, paths } = await serve((_, response) => response.writeHead(200, { link }).end("[]"));
  await expect(forge.openPullRequest(PULL, signal)).rejects.toMatchObject({ kind: "too_large" });
  expect(paths[1]).toMatch(/^\/repos\/acme\/widgets\/pulls\?state=open.*&page=2$/);
  expect(other.paths).toEqual([]);
});

it.each([
  ["a sign-in page", "<html>Sign in</html>"],
  ["a script for a link", JSON.stringify({ number: 1, state: "open", html_url: "javascript:void 0" })],
])("says that %s is not the forge's API", async (_, reply) => {
  const { forge } = await serve((_, response) => response.end(reply));
  await expect(forge.getPullRequest(1, signal)).rejects.toThrow("does not answer like GitHub's API");
});

it("redacts an echoed token even where the message is cut", async () => {
  const message = "x".repeat(492) + TOKEN.repeat(2);
  const { forge } = await serve((_, response) => response.writeHead(500).end(JSON.stringify({ message })));
  await expect(forge.getPullRequest(1, signal)).rejects.toThrow(/x\[redact…$/);
});

it("redacts both forms of a Bitbucket API token", async () => {
  const { repository } = await serve(({ headers }, response) =>
    response.writeHead(401, { "content-type": "text/plain" }).end(`${headers.authorization} ${TOKEN}`),
  );
  const forge = connect({ ...repository, forge: "bitbucket", token: `bot@example.com:${TOKEN}` });
  await expect(forge.getPullRequest(1, signal)).rejects.toThrow(/said: Basic \[redacted\] \[redacted\]$/);
});

it("names the network's fault when nothing listens", async () => {
  const { forge, close } = await serve(() => {});
  await close();
  await expect(forge.getPullRequest(1, signal)).rejects.toMatchObject({
    kind: "unreachable",
    message: expect.stringContaining("ECONNREFUSED"),
  });
});

it("gives up at its deadline on a reply that never ends", async () => {
  const deadline = new AbortController();
  const timeout = vi.spyOn(AbortSignal, "timeout").mockReturnValue(deadline.signal);
  onTestFinished(() => timeout.mockRestore());
  const { forge } = await serve((_, response) => response.write("{", () => deadline.abort()));
  await expect(forge.getPullRequest(1, signal)).rejects.toThrow("no answer in 30 seconds");
});

it("stops when its caller does", async () => {
  const caller = new AbortController();
  const { forge } = await serve(() => caller.abort());
  await expect(forge.getPullRequest(1, caller.signal)).rejects.toThrow("was stopped");
});

it("stops waiting for a rate limit when its caller does", async () => {
  const caller = new AbortController();
  const { forge, paths } = await serve(({ socket }, response) => {
    // The client hangs up once it has the whole reply, and is waiting by then.
    socket.once("close", () => caller.abort());
    response.writeHead(429, { "retry-after": "80", connection: "close" }).end();
  });
  await expect(forge.getPullRequest(1, caller.signal)).rejects.toThrow("was stopped");
  expect(paths).toHaveLength(1);
});

it.each([
  ["a reply", 33, "more than 32 MB"],
  ["a list", 30, "more than 128 MB"],
])("stops reading %s that is too large", async (_, megabytes, message) => {
  const page = Buffer.from("[]".padEnd(megabytes * 2 ** 20));
  const { forge } = await serve((_, response) =>
    response.writeHead(200, { link: '<?page=2>; rel="next"' }).end(page),
  );
  await expect(forge.openPullRequest(PULL, signal)).rejects.toThrow(message);
});

it.each([
  ["nested without end", `${'{"a":'.repeat(100_000)}1${"}".repeat(100_000)}`],
  ["of an odd shape", '{"field":{"toString":1}}'],
])("reports an error that is %s as the refusal that it is", async (_, body) => {
  const { forge } = await serve((_, response) => response.writeHead(422).end(body));
  await expect(forge.getPullRequest(1, signal)).rejects.toThrow("HTTP 422");
});
