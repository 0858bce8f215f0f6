import { randomUUID } from "node:crypto";
import { streamSSE } from "hono/streaming";
import { z } from "zod";
import type { CheckJob } from "../../checks/sandbox.ts";
import { readChecks, saveChecks } from "../../checks/settings.ts";
import { draftChecks } from "../../drafting/checks.ts";
import { loadGuard } from "../../guard/guard.ts";
import { fetchBase, withBase } from "../../projects/base-branch.ts";
import { requireRepository } from "../../projects/projects.ts";
import { CheckSettings, CheckSettingsReply } from "../../protocol/api/check-settings.ts";
import { ChecksDraft, type TrialEvent } from "../../protocol/api/sandbox.ts";
import { CheckResult } from "../../protocol/run/checks.ts";
import { Name } from "../../protocol/text.ts";
import { readOutput } from "../../runs/outputs.ts";
import type { Reader } from "../../store/store.ts";
import { createWorkspace } from "../../workspace/workspace.ts";
import { type Call, route } from "../route.ts";

const HEARTBEAT_MS = 15_000;

const Replacement = CheckSettings.extend({
  sandbox: z.unknown().optional().describe("Ignored, so that a reply can be sent back as it is."),
});

const readChecksText = async (reader: Reader, id: string): Promise<string> =>
  JSON.stringify(await readChecks(reader, id));

export const checkRoutes = [
  route(
    "GET /runs/:id/outputs/:outputId",
    { summary: "Read all that a check printed", access: "viewer", reply: z.object({ text: z.string() }) },
    async ({ store, log, params }) => ({
      text: (await readOutput(store, await log.read(store, params.id), params.outputId)).toString(),
    }),
  ),

  route(
    "GET /projects/:id/checks",
    {
      summary: "Read the checks, and whether this server can run them",
      access: "viewer",
      versioned: readChecksText,
      reply: CheckSettingsReply,
    },
    async ({ store, sandbox, params }) => {
      return { ...(await readChecks(store, params.id)), sandbox: await sandbox.availability() };
    },
  ),

  route(
    "PUT /projects/:id/checks",
    {
      summary: "Replace the checks",
      access: "admin",
      versioned: readChecksText,
      audit: "checks.changed",
      subject: (reader, { id }) => readChecks(reader, id),
      body: Replacement,
      reply: CheckSettingsReply,
    },
    async ({ command, sandbox, params, body: { setup, checks } }) => {
      const settings = { setup: setup || undefined, checks };
      const availability = await sandbox.availability();
      return command(async (tx) => {
        await saveChecks(tx, params.id, settings);
        return { ...settings, sandbox: availability };
      });
    },
  ),

  route(
    "POST /projects/:id/checks/draft",
    {
      summary: "Propose set-up, checks and hosts from the repository's manifests, saving nothing",
      access: "admin",
      reply: ChecksDraft,
    },
    async ({ store, caches, params, signal }) => {
      const repository = await requireRepository(store, params.id);
      const { isHidden } = await loadGuard(store, params.id);
      return withBase(caches.of(params.id), repository, signal, (snapshot) =>
        draftChecks(createWorkspace(snapshot, { overlay: new Map(), isHidden })),
      );
    },
  ),

  route(
    "POST /projects/:id/checks/trials",
    {
      summary: "Try a check, or the set-up, on the base branch, and follow its output",
      access: "admin",
      body: z.strictObject({ check: Name.optional().describe("Without it, the set-up is tried.") }),
      reply: "text/event-stream",
    },
    async (call) => {
      const { store, sandbox, http, body } = call;
      const { release, ...base } = await openBase(call);
      http.header("X-Accel-Buffering", "no");
      return streamSSE(http, async (stream) => {
        const gone = new AbortController();
        stream.onAbort(() => gone.abort());
        const signal = AbortSignal.any([gone.signal, call.signal]);
        const send = (event: TrialEvent): Promise<void> => stream.writeSSE({ data: JSON.stringify(event) });
        const heartbeat = setInterval(() => void stream.write(": heartbeat\n\n"), HEARTBEAT_MS);
        const job = { ...base, signal, onOutput: (output: string) => void send({ output }) };
        const run = () =>
          body.check ? sandbox.run(store, { ...job, name: body.check }) : sandbox.trySetup(store, job);
        try {
          await send({ result: CheckResult.parse(await sandbox.inTurn(signal, async () => {}, run)) });
        } catch (error) {
          if (!signal.aborted) throw error;
        } finally {
          clearInterval(heartbeat);
          await release();
        }
      });
    },
  ),
];

/** The tip of the base branch, which stays in the cache until it is released. */
async function openBase({
  store,
  caches,
  sandbox,
  params,
  signal,
}: Call<"/:id">): Promise<Omit<CheckJob, "name" | "signal" | "onOutput"> & { release(): Promise<void> }> {
  const repository = await requireRepository(store, params.id);
  const { isHidden } = await loadGuard(store, params.id);
  const [cache, pin] = [caches.of(params.id), randomUUID()];
  const release = async (): Promise<void> => void (await Promise.all([cache.unpin(pin), sandbox.sweep(pin)]));
  const { commit } = await fetchBase(cache, repository, { pin, signal }).catch(async (error: unknown) => {
    await release();
    throw error;
  });
  return {
    projectId: params.id,
    runId: pin,
    cache,
    commit,
    overlay: new Map(),
    isHidden,
    baseCommit: async () => commit,
    forkCommit: async () => undefined,
    release,
  };
}
