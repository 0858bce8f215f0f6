import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { promisify } from "node:util";
import { generate } from "selfsigned";
import { expect, it, onTestFinished } from "vitest";

const HOST = "models.test";

/** Node reads NODE_EXTRA_CA_CERTS only as it starts, so the client is a process of its own. */
const CLIENT = `
  import { listModels } from ${JSON.stringify(new URL("../models/list-models.ts", import.meta.url))};
  import { outboundPost } from ${JSON.stringify(new URL("./fetch.ts", import.meta.url))};
  const outcomes = [];
  for (const baseUrl of process.argv.slice(1)) {
    const listing = listModels({ kind: "openai-compatible", baseUrl }, new AbortController().signal);
    const posting = () => outboundPost(baseUrl, { body: "{}" }).then(({ statusCode }) => statusCode);
    outcomes.push(await listing.then(async (ids) => [...ids, await posting()], (error) => error.message));
  }
  process.stdout.write(JSON.stringify(outcomes), () => process.exit());
`;

async function listModelsAt(baseUrls: string[], env: Record<string, string>) {
  const args = ["--import", "tsx", "--input-type=module", "--eval", CLIENT, ...baseUrls];
  return JSON.parse((await promisify(execFile)(process.execPath, args, { env })).stdout);
}

async function listen(server): Promise<number> {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return server.address().port;
}

/** A TLS server under a private authority, reachable as HOST only through a proxy. */
async function companyNetwork() {
  const keys = { keyType: "ec", algorithm: "sha256" } as const;
  const authority = await generate([{ name: "commonName", value: "Test authority" }], {
    ...keys,
    extensions: [{ name: "basicConstraints", cA: true }],
  });
  const leaf = await generate([{ name: "commonName", value: HOST }], {
    ...keys,
    ca: { key: authority.private, cert: authority.cert },
    extensions: [{ name: "subjectAltName", altNames: [{ type: 2, value: HOST }] }],
  });
  const folder = await mkdtemp(join(tmpdir(), "ridealong-ca-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  const authorityFile = join(folder, "authority.pem");
  await writeFile(authorityFile, authority.cert);

  const answer = (_, response) => response.end('{"data":[{"id":"private"}]}');
  const tlsPort = await listen(createTlsServer({ key: leaf.private, cert: leaf.cert }, answer));
  const tunnels: string[] = [];
  const proxy = createServer().on("connect", ({ url }, socket) => {
    tunnels.push(url);
    if (url !== `${HOST}:443`) return void socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    socket.write("HTTP/1.1 200 Connection Established\r\n\r\n");
    pipeline(socket, connect(tlsPort, "127.0.0.1"), socket, () => socket.destroy());
  });
  return {
    authorityFile,
    tunnels,
    proxyUrl: `http://127.0.0.1:${await listen(proxy)}`,
    localUrl: `http://127.0.0.1:${await listen(createServer(answer))}/v1`,
  };
}

it("goes through the proxy and trusts a private authority, but reaches loopback directly", async () => {
  const { authorityFile, proxyUrl, localUrl, tunnels } = await companyNetwork();
  const env = { HTTPS_PROXY: proxyUrl, HTTP_PROXY: proxyUrl, NODE_EXTRA_CA_CERTS: authorityFile };
  expect(await listModelsAt([`https://${HOST}/v1`, localUrl], env)).toEqual([
    ["private", 200],
    ["private", 200],
  ]);
  expect(new Set(tunnels)).toEqual(new Set([`${HOST}:443`]));
});

it("names the fix for an unknown authority and for a proxy that says no", async () => {
  const { proxyUrl } = await companyNetwork();
  expect(
    await listModelsAt([`https://${HOST}/v1`, "https://blocked.test/v1"], { HTTPS_PROXY: proxyUrl }),
  ).toEqual([expect.stringContaining("NODE_EXTRA_CA_CERTS"), expect.stringMatching(/403.*HTTPS_PROXY/)]);
});
