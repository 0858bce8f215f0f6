import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pipeline, Readable, Writable } from "node:stream";
import * as acp from "@agentclientprotocol/sdk";
import { opencode } from "../src/agents/kinds/opencode.ts";
import { WALLS } from "../src/checkout/bubblewrap.ts";
import { bridgePrelude, quoted } from "../src/checkout/network/bridge.ts";
import { OWN_URL } from "../src/checkout/network.ts";
import { installedAgent } from "../test/support/installed-agents.ts";
import { opencode as peer } from "./peers/opencode.ts";
import { figure, median, type Row, timing } from "./report.ts";
import type { Bench } from "./rig/bench.ts";
import { type Play, stepsOf } from "./rig/model.ts";
import { assertPushed, openProject, type Project, playThrough } from "./rig/project.ts";
import { checkOut } from "./rig/repository.ts";
import { startServer } from "./rig/server.ts";
import { hasReadEverything, workloadOf } from "./rig/workload.ts";

const ROUNDS = 2;
const MOST_ADDED_MS = 100;
const CONTEXT_TOKENS = 10_000_000;
const FOLDER = "/work";

/** The common workload by opencode, under review and bare by turns. It alone of the three speaks this model's format. */
export async function measure(bench: Bench): Promise<Row[]> {
  const command = await installedAgent("opencode");
  const server = await startServer(bench);
  const { id: agentId } = await server.api.post("/agents", { name: "opencode", kind: "opencode", command });
  const project = await openProject(bench, { server, profile: { agentId, contextTokens: CONTEXT_TOKENS } });
  const [reviewed, bare]: [Play[], Play[]] = [[], []];

  for (let round = 0; round < ROUNDS; round++) {
    const { script, expected } = workloadOf(round, { tools: peer.tools });
    const [ours, theirs] = [project.model.play(script), project.model.play(script)];
    await assertPushed(project, await playThrough(project, ours), expected);
    const checkout = join(bench.dir, `bare-${round}`);
    await runBare(bench, project, { command, checkout, task: theirs.task });
    for (const [path, text] of expected) assert(readFileSync(join(checkout, path), "utf8").includes(text));
    assert(
      [ours, theirs].every((play) => hasReadEverything(play.results())),
      "opencode did not read its files.",
    );
    reviewed.push(ours);
    bare.push(theirs);
  }

  return (["reads", "writes"] as const).flatMap((kind) => {
    const stepsIn = (plays: Play[]): number[] =>
      plays.flatMap((play) => stepsOf(play).filter((_, step) => (step % 3 === 0) === (kind === "reads")));
    const added = median(stepsIn(reviewed)) - median(stepsIn(bare));
    return [
      timing(`A step of opencode's that ${kind} a file, bare in a sandbox, on 2,000 files`, stepsIn(bare)),
      figure("What Ridealong adds to that step", added, "ms", MOST_ADDED_MS),
    ];
  });
}

/** With the same settings and no network, but straight to the model, and with nobody looking at its files. */
async function runBare(
  bench: Bench,
  { repository, model }: Project,
  { command, checkout, task }: { command: string; checkout: string; task: string },
): Promise<void> {
  await checkOut(repository, checkout);
  // On the same disk as under review, since it writes its database there at every step.
  const home = mkdtempSync(`${checkout}-home-`);
  const socket = join(mkdtempSync(join(tmpdir(), "ridealong-bench-")), "model");
  const door = createServer((client) => {
    const upstream = connect({ host: "127.0.0.1", port: Number(new URL(model.baseUrl).port), noDelay: true });
    pipeline(client, upstream, client, () => {});
  }).listen(socket);
  bench.defer(() => door.close() && rmSync(dirname(socket), { recursive: true }));
  await once(door, "listening");

  const { env } = opencode.launch({
    modelUrl: `${OWN_URL}/v1`,
    checkpointUrl: "",
    token: "made-up",
    folder: FOLDER,
    provider: "openai-compatible",
    model: "bench",
    contextTokens: CONTEXT_TOKENS,
  });
  const shown = [
    "/usr",
    "/bin",
    "/lib",
    "/lib64",
    join(realpathSync(process.execPath), "../.."),
    command,
    socket,
  ];
  const agent = spawn(
    "bwrap",
    [
      ...WALLS,
      ...["--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp"],
      ...shown.flatMap((path) => ["--ro-bind-try", path, path]),
      ...["--bind", home, "/home", "--bind", checkout, FOLDER, "--chdir", FOLDER],
      ...["sh", "-c", `${bridgePrelude(socket, [])}; exec ${quoted([command, ...opencode.args])}`],
    ],
    { env: { ...env, HOME: "/home", PATH: "/usr/bin:/bin" }, stdio: ["pipe", "pipe", "inherit"] },
  );
  try {
    const stream = acp.ndJsonStream(
      Writable.toWeb(agent.stdin),
      Readable.toWeb(agent.stdout) as ReadableStream,
    );
    const { agent: talk } = acp.client({ name: "bench" }).connect(stream);
    await talk.request("initialize", { protocolVersion: acp.PROTOCOL_VERSION, clientCapabilities: {} });
    const { sessionId } = await talk.request("session/new", { cwd: FOLDER, mcpServers: [] });
    await talk.request("session/prompt", { sessionId, prompt: [{ type: "text", text: task }] });
  } finally {
    agent.kill("SIGKILL");
  }
}
