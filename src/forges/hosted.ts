import type { PullRequest } from "../protocol/forges.ts";
import type { Message } from "../protocol/message.ts";
import { Problem } from "../protocol/problem.ts";
import { sha256 } from "../store/hash.ts";
import type { Dialect } from "./dialect.ts";
import type { Forge, Issues, NewPullRequest, Opening, OwnComment, ReviewComment } from "./forge.ts";
import { say } from "./messages.ts";
import { RateLimited } from "./rate-limit.ts";
import { lookUp } from "./reference.ts";
import { draftRefused, isRefusal, missingToken, Refusal } from "./refusal.ts";
import { send } from "./request.ts";
import { plainBody, plainTitle } from "./text.ts";

/** A link definition shows nothing, even on Bitbucket, which prints HTML comments. */
const MARKER_START = "[//]: # (ridealong ";
const NOT_UNDERSTOOD = [400, 404, 405];

export function hostedForge(dialect: Dialect): Forge {
  const prepare = (body: string): string => dialect.fitBody(plainBody(body));
  const { reply, ...feedback } = dialect.feedback;
  return {
    ...feedback,
    checkAccess: (signal) => checkAccess(dialect, signal),
    getPullRequest: dialect.get,
    findPullRequest: (reference, signal) =>
      lookUp(dialect, "pull_request", reference, (number) => dialect.get(number, signal), signal),
    pullRequestOf: (branch, signal) => findOpen(dialect, { branch }, signal),
    openPullRequest: (pull, signal) =>
      open(dialect, { ...pull, title: plainTitle(pull.title), body: prepare(pull.body) }, signal),
    async setBody(number, body, signal) {
      await dialect.setBody(number, prepare(body), signal);
    },
    async setDraft(number, draft, signal) {
      const isAsAsked = async (): Promise<boolean> => (await dialect.get(number, signal)).draft === draft;
      if (await isAsAsked()) return;
      await dialect.setDraft(number, draft, signal);
      // A forge ignores a field that it does not know, and Gitea's admin can choose other words for a draft.
      if (!(await isAsAsked())) throw draftRefused(dialect.service);
    },
    async commentOnce(number, comment, signal) {
      const comments = await dialect.listComments(number, signal);
      if (comments.some((body) => body.startsWith(markerFor(comment.key)))) return;
      await dialect.comment(number, marked(dialect, comment), signal);
    },
    async replyOnce(number, { key, body, to, quote }, signal) {
      const comments = await feedback.listReviewComments(number, signal);
      const asked = comments.find(({ id }) => id === to);
      if (!asked || comments.some((comment) => comment.body.startsWith(markerFor(key)))) return;
      if (await reply(number, asked, marked(dialect, { key, body }), signal)) return;
      await dialect.comment(number, marked(dialect, { key, body: `> ${quote}\n\n${body}` }), signal);
    },
    listReviewComments: async (number, signal) => byPeople(await feedback.listReviewComments(number, signal)),
    issues: () => issuesOf(dialect),
  };
}

function issuesOf(dialect: Dialect): Issues {
  const { issues, service } = dialect;
  if (!issues) throw new Problem("invalid", say("forge.no_issues", { forge: service.name }));
  return {
    async find(reference, signal) {
      const get = (number: number): ReturnType<typeof issues.get> => issues.get(number, signal);
      const { isPullRequest, ...issue } = await lookUp(dialect, "issue", reference, get, signal);
      if (isPullRequest)
        throw new Problem("invalid", say("forge.issue.other_kind", { number: issue.number }));
      return issue;
    },
    listChanged: issues.listChanged,
    listComments: async (number, signal) => byPeople(await issues.listComments(number, signal)),
    async keepComment(number, comment, signal) {
      const body = marked(dialect, comment);
      // The first, since anyone can copy a marker once it is there.
      const own = (await issues.listComments(number, signal)).find((each) =>
        each.body.startsWith(markerFor(comment.key)),
      );
      if (!own) await issues.comment(number, body, signal);
      else if (own.body !== body) await issues.editComment(number, own.id, body, signal);
    },
  };
}

/** Ridealong's own are known by their marker, not their author: the token may be a person's, who also reviews. */
function byPeople(comments: readonly ReviewComment[]): ReviewComment[] {
  return comments
    .filter(({ body }) => body && !body.startsWith(MARKER_START))
    .sort((a, b) => a.postedAt.localeCompare(b.postedAt));
}

function marked(dialect: Dialect, { key, body }: OwnComment): string {
  return dialect.fitBody(plainBody(`${markerFor(key)}\n\n${body}`));
}

function markerFor(key: string): string {
  return `${MARKER_START}${sha256(key).slice(0, 24)})`;
}

async function checkAccess(dialect: Dialect, signal: AbortSignal): Promise<void> {
  const { service } = dialect;
  if (!service.authorization && !service.tokens) throw new Problem("forbidden", missingToken(service));

  const { takesPullRequests, readOnly } = await dialect.describeRepository(signal);
  if (!takesPullRequests) throw new Problem("invalid", turnedOff(dialect));
  if (readOnly) {
    throw new Problem("forbidden", say("forge.token_read_only", { path: service.path }));
  }
  // No forge lists a token's rights reliably, but each checks them before it looks at a request.
  // So an empty request that is refused for being empty proves the right, and creates nothing.
  await send(service, { method: "POST", path: dialect.pullsPath, body: {} }, signal).catch(
    (error: unknown) => {
      if (!isRefusal(error, 400) && !isRefusal(error, 422)) throw error;
    },
  );
}

async function open(dialect: Dialect, pull: NewPullRequest, signal: AbortSignal): Promise<Opening> {
  try {
    const existing = await findOpen(dialect, pull, signal);
    return { opened: true, pullRequest: existing ?? (await createOrAdopt(dialect, pull, signal)) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (dialect.isFinalRefusal?.(error)) {
      return {
        opened: false,
        reason: say("forge.pull_request_refused", { forge: dialect.service.name, detail: error.detail }),
      };
    }
    // With pull requests turned off a forge answers as it does to a weak token. The repository knows which.
    if (error.kind !== "unreachable" && error.replyStatus !== 401) {
      const facts = await dialect.describeRepository(signal).catch(() => undefined);
      if (facts?.takesPullRequests === false) return { opened: false, reason: turnedOff(dialect) };
    }
    throw error;
  }
}

async function createOrAdopt(
  dialect: Dialect,
  pull: NewPullRequest,
  signal: AbortSignal,
): Promise<PullRequest> {
  try {
    return await dialect.create(pull, signal);
  } catch (error) {
    if (error instanceof RateLimited) throw error;
    // A lost reply, a gateway's error and a duplicate can all mean that it exists now.
    const existing = await findOpen(dialect, pull, signal);
    if (existing) return existing;
    throw error;
  }
}

/** One that a person pointed at another base still counts, or the branch would get a second. */
async function findOpen(
  dialect: Dialect,
  { branch, baseBranch }: { branch: string; baseBranch?: string },
  signal: AbortSignal,
): Promise<PullRequest | undefined> {
  const listed = await dialect.listOpen(branch, signal).catch((error: unknown) => {
    // No forge makes a duplicate, so where the search itself is not understood, creating has the last word.
    if (NOT_UNDERSTOOD.some((status) => isRefusal(error, status))) return [];
    throw error;
  });
  const own = listed.filter((pull) => pull.branch === branch && !pull.fromFork);
  const found = own.find((pull) => pull.baseBranch === baseBranch) ?? own[0];
  return found && { number: found.number, url: found.url, draft: found.draft };
}

function turnedOff({ service }: Dialect): Message {
  return say("forge.pull_requests_off", { forge: service.name, path: service.path });
}
