import { LINK, type Snapshot, SUBMODULE } from "../git/snapshot.ts";
import { loadGuard } from "../guard/guard.ts";
import type { BranchWork } from "../protocol/run/sources.ts";
import { type RunState, workspaceOf } from "../protocol/run/state.ts";
import { isOwnProblem } from "../store/failures.ts";
import type { Reader } from "../store/store.ts";
import { compute } from "../workspace/jobs.ts";
import { showPath } from "../workspace/output.ts";
import { decodeText } from "../workspace/text.ts";
import { discussionOf, printable } from "./forge-text.ts";
import type { Origin } from "./origin.ts";

const FILES_LISTED = 100;
const DIFFS_CHARS = 16_000;
const DIFFED_BYTES = 128 * 1024;
/** Branches that parted long ago are not worth fetching a whole history for. */
const SEARCH_MS = 30_000;

/**
 * For a run that starts from a branch other than the project's own: what that branch changed, and what was said on its
 * pull request. The run can do without either, unless it was started from that pull request.
 */
export async function describeBranch(
  reader: Reader,
  origin: Origin,
  state: RunState,
): Promise<BranchWork | undefined> {
  const { forge, signal, cache, remote } = origin;
  const { baseBranch: named, basePullRequest } = state.created;
  const { startBranch: branch, commit } = workspaceOf(state);
  if (branch !== named) return undefined;
  function without(error: unknown): undefined {
    signal.throwIfAborted();
    if (!isOwnProblem(error)) throw error;
  }
  async function readReview(number: number | undefined): Promise<Partial<BranchWork>> {
    if (!forge || !number) return {};
    const pull = await forge.getPullRequest(number, signal);
    const pullRequest = discussionOf(pull, await forge.listReviewComments(number, signal));
    return { baseBranch: pull.baseBranch, pullRequest };
  }

  // Fetching another branch moves the pin that holds this commit.
  await origin.has(commit);
  const usual = await origin.base().catch(without);
  if (usual?.branch === branch && !basePullRequest) return undefined;
  const review = await (basePullRequest
    ? readReview(basePullRequest.number)
    : forge
        ?.pullRequestOf(branch, signal)
        .then((open) => readReview(open?.number))
        .catch(without));
  const baseBranch = review?.baseBranch ?? usual?.branch;
  if (!baseBranch) return undefined;

  const base = baseBranch === usual?.branch ? usual.commit : await origin.tipOf(baseBranch).catch(without);
  const options = {
    pin: `${state.id}-fork`,
    signal: AbortSignal.any([signal, AbortSignal.timeout(SEARCH_MS)]),
  };
  const fork =
    base &&
    (await cache
      .forkPoint(remote, [commit, base], [branch, baseBranch], options)
      .catch((error: unknown) => (options.signal.aborted ? signal.throwIfAborted() : without(error))));
  const changes = fork
    ? await changesBetween(
        reader,
        state.created.projectId,
        await cache.snapshot(fork),
        await cache.snapshot(commit),
      )
    : undefined;
  return { baseBranch, changes, pullRequest: review?.pullRequest };
}

async function changesBetween(
  reader: Reader,
  projectId: string,
  from: Snapshot,
  to: Snapshot,
): Promise<string> {
  // Build settings are hidden only in a commit where they hold a login, and the branch may have taken one out.
  const guards = [await loadGuard(reader, projectId, from), await loadGuard(reader, projectId, to)];
  const isHidden = (path: string): boolean => guards.some((guard) => guard.isHidden(path));
  const paths = [...new Set([...from.entries.keys(), ...to.entries.keys()])]
    .filter((path) => from.entries.get(path)?.id !== to.entries.get(path)?.id && !isHidden(path))
    .sort();
  const lines: string[] = [];
  let room = DIFFS_CHARS;
  for (const path of paths.slice(0, FILES_LISTED)) {
    // What a deleted file held may have moved to a hidden path.
    if (!to.entries.has(path)) {
      lines.push(`${showPath(path)} (deleted)`);
      continue;
    }
    const [before, after] = [await textAt(from, path), await textAt(to, path)];
    const diff = before && after && (await compute("unifiedDiff", before, after));
    const fits = diff && diff.length <= room;
    lines.push(
      `${showPath(path)} (${from.entries.has(path) ? "modified" : "added"}${fits ? "" : ", diff left out"})`,
    );
    if (!fits) continue;
    lines.push(diff);
    room -= diff.length;
  }
  if (paths.length > FILES_LISTED) lines.push(`[${paths.length - FILES_LISTED} more files left out]`);
  return lines.join("\n");
}

/** Masked whole, since a part of a private key is not known for one. Undefined unless it is a small text. */
async function textAt({ entries, read }: Snapshot, path: string): Promise<Buffer | undefined> {
  const entry = entries.get(path);
  if (!entry) return Buffer.alloc(0);
  if (entry.mode === SUBMODULE || entry.mode === LINK || entry.size > DIFFED_BYTES) return undefined;
  const text = decodeText(await read(entry));
  return text === undefined ? undefined : Buffer.from(`${printable(text)}\n`);
}
