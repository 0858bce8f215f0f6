import { z } from "zod";
import { personOf } from "../../protocol/accounts.ts";
import {
  Anchor,
  Answer,
  ApprovePlan,
  DecideHeldWrite,
  NewComment,
  NewReply,
  RequestChanges,
  Rewind,
  Steer,
} from "../../protocol/api/commands.ts";
import { CommentReply, Note, Run } from "../../protocol/api/run.ts";
import { isOffered, noteBodyOf } from "../../protocol/run/notes.ts";
import { commentsOf } from "../../protocol/run/state.ts";
import { findLines, originalFor } from "../../review/anchors.ts";
import { acceptOfferedEdits, extendWait, pause, resume, steer } from "../../review/commands.ts";
import {
  addComment,
  addReply,
  currentComment,
  discardNote,
  reopenComment,
  resolveComment,
} from "../../review/comments.ts";
import { decideHeldWrite } from "../../review/permit.ts";
import { approvePlan, requestChanges } from "../../review/plan.ts";
import { answer } from "../../review/questions.ts";
import { rewindRun } from "../../review/rewind.ts";
import { editableLines } from "../../review/suggestions.ts";
import { commentsToTake } from "../../review/thread-comments.ts";
import { changeRun } from "../../runs/change.ts";
import { assertContentsKept } from "../../runs/contents.ts";
import { getRun } from "../../runs/listing.ts";
import { runsOfThread } from "../../runs/thread.ts";
import { listOf, route } from "../route.ts";
import { commentCommand, runCommand } from "../run-command.ts";

const LineNumber = z.coerce.number().int().min(1);
const LinesQuery = Anchor.extend({ line: LineNumber, endLine: LineNumber.optional() });

export const reviewRoutes = [
  route(
    "POST /runs/:id/plan/approve",
    { summary: "Approve the plan, as it is or edited", access: "editor", body: ApprovePlan, reply: Run },
    runCommand(approvePlan),
  ),

  route(
    "POST /runs/:id/plan/request-changes",
    { summary: "Ask for a new revision of the plan", access: "editor", body: RequestChanges, reply: Run },
    runCommand(requestChanges),
  ),

  route(
    "POST /runs/:id/answers",
    { summary: "Answer the agent's question", access: "editor", body: Answer, reply: Run },
    runCommand(answer),
  ),

  route(
    "POST /runs/:id/held-write",
    {
      summary: "Allow or refuse a write that the plan does not permit",
      access: "editor",
      body: DecideHeldWrite,
      reply: Run,
    },
    runCommand(decideHeldWrite),
  ),

  route(
    "POST /runs/:id/rewind",
    {
      summary: "Go back to before a write; replies with the run that goes on",
      access: "editor",
      body: Rewind,
      reply: Run,
    },
    ({ command, log, user, params, body }) =>
      command(async (tx) => getRun(tx, await rewindRun(log, tx, user, params.id, body))),
  ),

  route(
    "POST /runs/:id/architecture-edits",
    {
      summary: "Apply the run's architecture edits that would loosen a rule",
      access: "editor",
      reply: Run,
    },
    ({ command, log, user, params }) =>
      command(async (tx) => {
        await acceptOfferedEdits(log, tx, params.id, personOf(user));
        return getRun(tx, params.id);
      }),
  ),
  route(
    "POST /runs/:id/extend",
    { summary: "Extend a wait by the profile's wait limit", access: "editor", reply: Run },
    runCommand(extendWait),
  ),

  route(
    "POST /runs/:id/pause",
    { summary: "Hold the run after the step in hand, as a wait", access: "editor", reply: Run },
    runCommand(pause),
  ),

  route(
    "POST /runs/:id/resume",
    { summary: "Let a paused run go on", access: "editor", reply: Run },
    runCommand(resume),
  ),

  route(
    "POST /runs/:id/messages",
    { summary: "Steer the agent without stopping it", access: "editor", body: Steer, reply: Run },
    runCommand(steer),
  ),

  route(
    "POST /runs/:id/comments",
    {
      summary: "Comment on some lines; on an ended run, keep a follow-up note",
      access: "editor",
      body: NewComment,
      reply: CommentReply,
      status: 201,
    },
    async (call) => {
      const { command, log, store, user, params, body } = call;
      const original = await originalFor(call, await log.read(store, params.id), body);
      return command(async (tx) => {
        const id = await addComment(log, tx, params.id, personOf(user), body, original);
        return currentComment(log, tx, await log.read(tx, params.id), id);
      });
    },
  ),

  route(
    "GET /runs/:id/lines",
    {
      summary: "Read the exact lines that a suggestion would replace",
      access: "editor",
      query: LinesQuery,
      reply: z.object({ lines: z.array(z.string()) }),
    },
    async (call) => {
      const { log, store, params, query } = call;
      const state = await log.read(store, params.id);
      const anchored = await findLines(store, state, query, await originalFor(call, state, query));
      return { lines: await editableLines(store, state, anchored) };
    },
  ),

  route(
    "GET /runs/:id/comments",
    {
      summary: "List a run's comments, with those that it took over",
      access: "viewer",
      reply: listOf(CommentReply),
    },
    async ({ log, store, params }) => {
      const state = await log.read(store, params.id);
      return {
        items: await Promise.all(commentsOf(state).map(({ id }) => currentComment(log, store, state, id))),
      };
    },
  ),
  route(
    "GET /runs/:id/notes",
    {
      summary: "List the thread's notes and open comments, which Continue would send",
      access: "viewer",
      reply: listOf(Note),
    },
    async ({ log, store, params }) => {
      const state = await log.read(store, params.id);
      assertContentsKept(state);
      const takeable = await commentsToTake(store, await runsOfThread(log, store, state), state);
      const offered = takeable.filter(({ comment }) => isOffered(comment));
      return {
        items: offered.map(({ comment, label }) => ({ id: comment.id, label, body: noteBodyOf(comment) })),
      };
    },
  ),

  route(
    "GET /runs/:id/comments/:commentId",
    { summary: "Read a comment", access: "viewer", reply: CommentReply },
    async ({ log, store, params }) =>
      currentComment(log, store, await log.read(store, params.id), params.commentId),
  ),

  route(
    "POST /runs/:id/comments/:commentId/replies",
    { summary: "Reply below a comment", access: "editor", body: NewReply, reply: CommentReply, status: 201 },
    commentCommand(addReply),
  ),

  route(
    "POST /runs/:id/comments/:commentId/resolve",
    { summary: "Close a comment", access: "editor", reply: CommentReply },
    commentCommand(resolveComment),
  ),

  route(
    "POST /runs/:id/comments/:commentId/reopen",
    { summary: "Send a closed comment to the agent again", access: "editor", reply: CommentReply },
    commentCommand(reopenComment),
  ),

  route(
    "DELETE /runs/:id/comments/:commentId",
    { summary: "Discard a follow-up note", access: "editor" },
    ({ command, log, user, params }) =>
      command(async (tx) => {
        await changeRun(log, tx, params.id, (state) => discardNote(state, personOf(user), params.commentId));
      }),
  ),
];
