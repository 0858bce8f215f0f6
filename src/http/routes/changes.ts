import { z } from "zod";
import { roleOf } from "../../accounts/members.ts";
import { formatPatch } from "../../git/patch.ts";
import {
  ChangedFile,
  ChangesQuery,
  Comparison,
  DiffQuery,
  MarkSeen,
  SeenMarkReply,
} from "../../protocol/api/changes.ts";
import { Problem } from "../../protocol/problem.ts";
import { type FileHistory, filesOf } from "../../protocol/run/changes.ts";
import { FileDiff } from "../../protocol/run/diff.ts";
import { type SeenMark, seenOf } from "../../protocol/run/seen.ts";
import { branchChangesOf, branchFilesOf } from "../../review/branch.ts";
import { say } from "../../review/messages.ts";
import { marksOf, setSeen } from "../../review/seen.ts";
import { sidesOf, versionSeen } from "../../review/versions.ts";
import { filesAtStart } from "../../runs/commits.ts";
import { assertContentsKept, maskedChanges, netChangesOf } from "../../runs/contents.ts";
import { imageTypeOf } from "../../workspace/images.ts";
import { compute } from "../../workspace/jobs.ts";
import { listOf, route } from "../route.ts";

const PATHS_FOUND = 50;

export const changeRoutes = [
  route(
    "GET /runs/:id/changes",
    {
      summary: "List the files that a run, or its whole branch, changed",
      access: "viewer",
      query: ChangesQuery,
      reply: listOf(ChangedFile),
    },
    async (call) => {
      const { log, store, params, query, user } = call;
      const state = await log.read(store, params.id);
      const files = query.scope === "branch" ? await branchFilesOf(call, state) : filesOf(state.writes);
      const marks = await marksOf(store, state, user.id);
      return { items: files.flatMap((file) => listed(file, marks)) };
    },
  ),

  route(
    "GET /runs/:id/diff",
    { summary: "Read one write's or one file's diff", access: "viewer", query: DiffQuery, reply: FileDiff },
    async (call) => {
      const { log, store, params, query, user, http } = call;
      const [before, after] = await sidesOf(call, await log.read(store, params.id), user.id, query);
      const json = await compute("diffAsJson", before, after, query);
      return http.body(json, 200, { "Content-Type": "application/json" });
    },
  ),

  route(
    "GET /runs/:id/image",
    {
      summary: "Read one side of an image's diff",
      access: "viewer",
      query: Comparison.extend({ side: z.enum(["new", "old"]).default("new") }),
      reply: "image/*",
    },
    async (call) => {
      const { log, store, params, query, user, http } = call;
      const [before, after] = await sidesOf(call, await log.read(store, params.id), user.id, query);
      const bytes = query.side === "old" ? before : after;
      const type = imageTypeOf(bytes);
      if (!bytes || !type) throw new Problem("not_found", say("version.not_an_image"));
      return http.body(new Uint8Array(bytes), 200, { "Content-Type": type });
    },
  ),

  route(
    "GET /runs/:id/patch",
    {
      summary: "Download the changes of a run, or of its whole branch, for `git apply`",
      access: "viewer",
      query: ChangesQuery,
      reply: "text/x-diff",
    },
    async (call) => {
      const { log, store, params, query, user, http } = call;
      const state = await log.read(store, params.id);
      const isBranch = query.scope === "branch";
      const changes = await (isBranch ? branchChangesOf(call, state) : netChangesOf(store, state));
      // A masked patch may not apply, so it is exact for those who could have an agent read the files anyway.
      const isViewer = (await roleOf(store, user, state.created.projectId)) === "viewer";
      const patch = await formatPatch(isViewer ? await maskedChanges(store, state, changes) : changes);
      return http.body(new Uint8Array(patch), 200, {
        "Content-Type": "text/x-diff",
        "Content-Disposition": `attachment; filename="ridealong-${state.id.slice(0, 8)}${isBranch ? "-branch" : ""}.patch"`,
      });
    },
  ),

  route(
    "GET /runs/:id/files",
    {
      summary: `Find up to ${PATHS_FOUND} of the files that a run started with, by part of the path`,
      access: "viewer",
      query: z.object({ q: z.string().max(1_000).default("") }),
      reply: listOf(z.object({ path: z.string() })),
    },
    async (call) => {
      const state = await call.log.read(call.store, call.params.id);
      assertContentsKept(state);
      const files = await filesAtStart(call, state);
      const part = call.query.q.toLowerCase();
      const items: { path: string }[] = [];
      for (const path of files.entries.keys()) {
        if (items.length === PATHS_FOUND) break;
        if (path.toLowerCase().includes(part) && files.has(path)) items.push({ path });
      }
      return { items };
    },
  ),

  route(
    "GET /runs/:id/seen",
    {
      summary: "List what the caller has seen in a run's thread",
      access: "viewer",
      reply: listOf(SeenMarkReply),
    },
    async ({ log, store, params, user }) => ({
      items: (await marksOf(store, await log.read(store, params.id), user.id)).map(ownMark),
    }),
  ),

  route(
    "POST /runs/:id/seen",
    {
      summary: "Say that the caller has seen a file as a write left it",
      access: "viewer",
      body: MarkSeen,
      reply: listOf(SeenMarkReply),
    },
    async (call) => {
      const { log, store, params, body, user, command } = call;
      const state = await log.read(store, params.id);
      const version = await versionSeen(call, state, body);
      await command((tx) => setSeen(tx, state, user.id, version, body.seen));
      return { items: (await marksOf(store, state, user.id)).map(ownMark) };
    },
  ),
];

function ownMark({ path, content, at }: SeenMark): SeenMark {
  return { path, content, at };
}

function listed(file: FileHistory, marks: readonly SeenMark[]): ChangedFile[] {
  const { status } = file;
  if (status === "unchanged") return [];
  const writes = file.writes.map(
    ({ id, cause, from, generated, blocked, findings, additions, deletions }) => ({
      id,
      cause,
      from,
      generated,
      blocked,
      findings,
      additions,
      deletions,
    }),
  );
  return [{ ...file, status, writes, seen: seenOf(file, marks) }];
}
