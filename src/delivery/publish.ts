import { signatureOf } from "../git/tree.ts";
import { maskSecrets } from "../guard/secrets.ts";
import { say as sayOfProject } from "../projects/messages.ts";
import { getProject } from "../projects/projects.ts";
import type { PullRequest } from "../protocol/forges.ts";
import { coded, type Message } from "../protocol/message.ts";
import { Problem } from "../protocol/problem.ts";
import type { PublishIntent, Pushed } from "../protocol/run/delivery.ts";
import type { NewEvent } from "../protocol/run/events.ts";
import { readiness } from "../protocol/run/readiness.ts";
import { workspaceOf } from "../protocol/run/state.ts";
import { unresolvedConflicts } from "../review/conflicts.ts";
import { readersOf } from "../review/seen.ts";
import { namedPaths } from "../review/submit.ts";
import type { Claim } from "../runs/claim.ts";
import { contentOf } from "../runs/contents.ts";
import { reasonFor } from "../runs/failures.ts";
import { maskState } from "../runs/masking.ts";
import { repositoryOfRun } from "../runs/repository.ts";
import type { DeliveryContext } from "./context.ts";
import { holdBack, type OnForge, recordDraft, release } from "./drafts.ts";
import { intentOf } from "./intent.ts";
import { say } from "./messages.ts";
import { tell } from "./notices.ts";
import { inspectBranch, type Origin, originOf } from "./origin.ts";
import { pushWork, tellBaseConflict } from "./push-work.ts";
import { addToReceipt, descriptionOf, elsewhereComment, receiptOf } from "./receipt.ts";

interface Published {
  pullRequest?: PullRequest;
  /** Why the result is less than was meant. */
  note?: Message;
}

/**
 * Commits, pushes and opens the pull request, and returns the event that says how it went. Each
 * stage looks before it acts, so publishing can be cut off anywhere and begun again.
 */
export async function publish(
  context: DeliveryContext,
  claim: Claim,
  signal: AbortSignal,
): Promise<NewEvent> {
  try {
    const { pullRequest, note } = await deliver(context, claim, signal);
    return { type: "published", pullRequest, note: note?.text, ...coded(note ?? {}) };
  } catch (error) {
    signal.throwIfAborted();
    const reason = reasonFor(error, context, claim.state.id);
    return { type: "publish_failed", reason: reason.text, ...coded(reason) };
  }
}

/**
 * A continuation that adds nothing publishes nothing, but its verdict is still the pull request's. It fails if it
 * cannot learn whether its branch conflicts.
 */
export async function checkBranch(
  context: DeliveryContext,
  claim: Claim,
  signal: AbortSignal,
): Promise<void> {
  const { workspace, finish, id } = claim.state;
  if (!workspace?.continues || finish?.status !== "succeeded") return;
  try {
    const origin = await originFor(context, claim, signal);
    const found = await inspectBranch(origin, workspace.continues, workspace.baseBranch);
    if ("lost" in found) return;
    await tellBaseConflict(origin, claim, found.tip, found.baseBranch);
    const { forge } = origin;
    const { pullRequest } = claim.state;
    if (forge && pullRequest)
      await matchVerdict(
        { context, claim, forge, runUrl: runUrlOf(context, id), signal },
        pullRequest.number,
      );
  } catch (error) {
    signal.throwIfAborted();
    const why = say("delivery.not_checked", {
      branch: workspace.continues.branch,
      why: reasonFor(error, context, id),
    });
    const { outcome, failedChecks } = finish;
    await claim.append([
      { type: "finishing", status: "failed", outcome, failedChecks, error: why.text, ...coded(why) },
    ]);
  }
}

async function deliver(context: DeliveryContext, claim: Claim, signal: AbortSignal): Promise<Published> {
  const intent = await loggedIntent(context, claim);
  const origin = await originFor(context, claim, signal);
  const runUrl = runUrlOf(context, claim.state.id);
  const on = origin.forge && { context, claim, forge: origin.forge, runUrl, signal };
  const { continues, merge } = workspaceOf(claim.state);
  const earlier = continues?.pullRequest;

  const beforeAdding = async (): Promise<unknown> => on && earlier && holdBack(on, earlier.number);
  if (!claim.state.pushed) await assertResolved(context, claim, beforeAdding);
  const pushed = claim.state.pushed ?? (await pushWork(context, origin, claim, intent, beforeAdding));
  if (!pushed) return { note: say(merge ? "delivery.nothing_to_update" : "delivery.already_on_base") };
  if (!claim.state.pushed) await claim.append([{ type: "pushed", ...pushed }]);

  if (!on) {
    const { forgeUnknown } = (await repositoryOfRun(context.store, claim.state)) ?? {};
    const why = sayOfProject("project.forge_unknown");
    return { note: forgeUnknown && say("delivery.no_pull_request", { why }) };
  }
  if (!earlier || pushed.forge === "open") return open(on, pushed, intent.title);
  return pushed.forge === "update" ? update(on, earlier) : point(on, earlier, pushed);
}

/** Every push comes this way, however the run ended. Markers that are left are a conflict, and stop it. */
async function assertResolved(
  { store }: DeliveryContext,
  claim: Claim,
  beforeRefusing: () => Promise<unknown>,
): Promise<void> {
  const { id } = claim.state;
  const paths = await unresolvedConflicts(claim.state, (file) => contentOf(store, id, file));
  if (paths.length === 0) return;
  const { baseBranch, startBranch } = workspaceOf(claim.state);
  await tell(claim, "base_conflict", baseBranch, startBranch, paths);
  await beforeRefusing();
  throw new Problem(
    "conflict",
    say("delivery.markers_left", { paths: namedPaths(paths.map((path) => ({ path }))) }),
  );
}

async function loggedIntent({ identity, store }: DeliveryContext, claim: Claim): Promise<PublishIntent> {
  const intent = claim.state.intent ?? intentOf(await maskState(store, claim.state), identity);
  if (!claim.state.intent) await claim.append([{ type: "publish_started", ...intent }]);
  // One that was logged long ago may hold what is only now known for a secret.
  const [title, message] = [maskSecrets(intent.title), maskSecrets(intent.message)];
  // Not logged, so that a push which was refused for lack of it can be retried once it is turned on.
  const { signOff } = await getProject(store, claim.state.created.projectId);
  return {
    ...intent,
    title,
    message: signOff ? `${message}Signed-off-by: ${signatureOf(intent.author)}\n` : message,
  };
}

async function originFor(context: DeliveryContext, { state }: Claim, signal: AbortSignal): Promise<Origin> {
  const repository = await repositoryOfRun(context.store, state);
  if (!repository) throw new Problem("conflict", say("delivery.unlinked"));
  return originOf(context, state, repository, signal);
}

async function open(
  { context, claim, forge, runUrl, signal }: OnForge,
  { branch, baseBranch }: Pushed,
  title: string,
): Promise<Published> {
  const draft = !readiness(claim.state).ready;
  const body = descriptionOf(
    await maskState(context.store, claim.state),
    runUrl,
    await readersOf(context, claim.state),
  );
  const opening = await forge.openPullRequest({ branch, baseBranch, title, body, draft }, signal);
  if (!opening.opened) return { note: say("delivery.no_pull_request", { why: opening.reason }) };
  const { pullRequest } = opening;
  return { pullRequest, note: draft && !pullRequest.draft ? say("delivery.not_opened_as_draft") : undefined };
}

async function update(on: OnForge, { number }: PullRequest): Promise<Published> {
  const { context, claim, forge, runUrl, signal } = on;
  const { id } = claim.state;
  const before = await forge.getPullRequest(number, signal);
  if (!before.body.includes(`/runs/${id}`)) {
    const body = receiptOf(
      await maskState(context.store, claim.state),
      runUrl,
      await readersOf(context, claim.state),
    );
    await addToReceipt(forge, before, { key: `${id}-receipt`, body }, signal);
  }
  return matchVerdict(on, number);
}

async function matchVerdict(on: OnForge, number: number): Promise<Published> {
  const { context, claim, forge, signal } = on;
  const note = await (readiness(claim.state).ready ? release : holdBack)(on, number);
  const { url, draft } = await forge.getPullRequest(number, signal);
  const pullRequest = { number, url, draft };
  await context.store.transact((tx) => recordDraft(context.log, tx, claim.state, pullRequest));
  return { pullRequest, note };
}

function runUrlOf({ publicUrl }: DeliveryContext, runId: string): string {
  return `${publicUrl}/runs/${runId}`;
}

async function point(
  { claim, forge, runUrl, signal }: OnForge,
  { number, url }: PullRequest,
  { branch }: Pushed,
): Promise<Published> {
  const body = elsewhereComment(claim.state, runUrl, branch);
  await forge.commentOnce(number, { key: claim.state.id, body }, signal);
  return { note: say("delivery.pushed_aside", { branch, url }) };
}
