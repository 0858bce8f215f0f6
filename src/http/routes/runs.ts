import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { readSources } from "../../delivery/sources.ts";
import { createSampleRepository, setUpSample } from "../../drivers/sample/set-up.ts";
import { ContinueRun, NewRun } from "../../protocol/api/commands.ts";
import { Run } from "../../protocol/api/run.ts";
import { RunStatus } from "../../protocol/run/progress.ts";
import { hasEnded } from "../../protocol/run/state.ts";
import { discardThread } from "../../retention/discard.ts";
import { approveStart, cancel } from "../../review/commands.ts";
import { continueRun } from "../../review/continuation.ts";
import { getRun, listRuns } from "../../runs/listing.ts";
import { startRun } from "../../runs/start.ts";
import { listOf, Paging, route } from "../route.ts";
import { runCommand } from "../run-command.ts";
import { assertAgentMayRun } from "./agents.ts";

/** How long a cancel's reply waits for an outside agent's last changes to be reviewed. */
const CANCELLING = { ms: 5_000, pollMs: 50 };

const RunFilter = Paging.extend({
  q: z.string().max(500).optional(),
  projectId: z.string().optional(),
  profileId: z.string().optional(),
  status: RunStatus.optional(),
  mine: z.stringbool().optional(),
  needsYou: z.stringbool().optional(),
  needsWork: z.stringbool().optional(),
});

export const runRoutes = [
  route(
    "GET /runs",
    {
      summary: "List or search runs, those that need you first",
      access: "signed_in",
      query: RunFilter,
      reply: listOf(Run),
    },
    ({ store, user, query }) => listRuns(store, user, query),
  ),

  route(
    "POST /runs",
    { summary: "Start a run", access: "editor", body: NewRun, reply: Run, status: 201 },
    async ({ command, log, user, body, ...context }) => {
      await assertAgentMayRun(context, body.profileId);
      const { input, sources } = await readSources(context.store, body, context.signal);
      return command(async (tx) => getRun(tx, await startRun(log, tx, user, input, sources)));
    },
  ),

  route("GET /runs/:id", { summary: "Read a run", access: "viewer", reply: Run }, ({ store, params }) =>
    getRun(store, params.id),
  ),

  route(
    "DELETE /runs/:id",
    {
      summary: "Delete an ended run and its continuations, with any unpublished work",
      access: "owner",
      audit: "run.deleted",
      subject: (_reader, { id }) => ({ name: id.slice(0, 8) }),
    },
    ({ command, log, params }) => command((tx) => discardThread(log, tx, params.id)),
  ),

  route(
    "POST /runs/:id/approve",
    { summary: "Let a held run through the start gate", access: "editor", reply: Run },
    runCommand(approveStart),
  ),

  route(
    "POST /runs/:id/cancel",
    { summary: "Cancel a run; its work is kept", access: "editor", reply: Run },
    async (call) => {
      let run = await runCommand(cancel)(call);
      for (const deadline = Date.now() + CANCELLING.ms; !hasEnded(run) && Date.now() < deadline; ) {
        await sleep(CANCELLING.pollMs);
        run = await getRun(call.store, run.id);
      }
      return run;
    },
  ),

  route(
    "POST /runs/:id/continue",
    {
      summary: "Continue an ended run on its branch and pull request",
      access: "editor",
      body: ContinueRun,
      reply: Run,
      status: 201,
    },
    async ({ command, log, user, params, body, ...context }) => {
      await assertAgentMayRun(context, body.profileId ?? (await getRun(context.store, params.id)).profileId);
      return command(async (tx) => getRun(tx, await continueRun(log, tx, user, params.id, body)));
    },
  ),

  route(
    "POST /sample",
    {
      summary: "Start the sample: a scripted model on a small real repository",
      access: "admin",
      audit: "sample.started",
      subject: () => ({ name: "Sample" }),
      reply: Run,
      status: 201,
    },
    async ({ command, log, user, dataDir }) => {
      const path = await createSampleRepository(dataDir);
      return command(async (tx) => getRun(tx, await startRun(log, tx, user, await setUpSample(tx, path))));
    },
  ),
];
