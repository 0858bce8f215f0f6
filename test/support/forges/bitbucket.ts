import { z } from "zod";
import { replyTo } from "./feedback/accounts.ts";
import {
  bitbucketComments,
  bitbucketGrants,
  bitbucketPipelines,
  bitbucketStatuses,
} from "./feedback/bitbucket.ts";
import {
  addPullRequest,
  type Call,
  duplicateOf,
  type ForgeState,
  type Personality,
  pageOf,
  REPOSITORY,
  type RecordedPullRequest,
  type Reply,
  resolve,
  type Site,
} from "./state.ts";

const STATES = { open: "OPEN", merged: "MERGED", closed: "DECLINED" };

const Text = z.string().max(250_000);
const Side = z.object({ branch: z.object({ name: z.string() }) });
const Update = z.object({
  title: z.string().min(1).max(255),
  description: Text.default(""),
  draft: z.boolean().default(false),
  reviewers: z.array(z.object({ uuid: z.string() })).default([]),
});
const Creation = Update.extend({ source: Side, destination: Side });
const Comment = z.object({ content: z.object({ raw: Text }), parent: z.object({ id: z.int() }).optional() });

export const bitbucket: Personality = {
  apiPath: "/2.0",
  repositoryRoute: `/repositories/${REPOSITORY}`,
  accepts: ({ authorization }, token) =>
    authorization === (token.includes(":") ? `Basic ${btoa(token)}` : `Bearer ${token}`),
  error: (status, message) => ({ status, body: { type: "error", error: { message } } }),
  answerElsewhere(call, { state }) {
    if (call.route !== "/workspaces/acme/permissions/repositories/widgets") return undefined;
    const [, uuid] = call.url.searchParams.get("q")?.match(/^user\.uuid ?= ?"(.*)"$/) ?? [];
    if (!uuid) return bitbucket.error(400, "Invalid filter query expression");
    return page(bitbucketGrants(uuid), call, state, 100);
  },
  answer(call, site) {
    const { action, pull } = resolve(call, site.state);
    if (action === "GET /") return { status: 200, body: { full_name: REPOSITORY } };
    if (action === "GET /pullrequests") return list(call, site);
    if (action === "POST /pullrequests")
      return withBody(Creation, call, (fields) => create(fields, call, site));
    const [, commit] = `${call.method} ${call.route}`.match(/^GET \/commit\/(\w+)\/statuses$/) ?? [];
    if (commit) return page(bitbucketStatuses(site.state, commit), call, site.state, 100);
    if (call.route.startsWith("/pipelines")) return bitbucketPipelines(call, site);
    if (!pull) return undefined;

    switch (action) {
      case "GET /pullrequests/:n": {
        const shown = show(pull, call);
        const source = { ...shown.source, commit: { hash: site.headOf(pull.branch).slice(0, 12) } };
        const reviewers = (pull.reviewers ?? []).map((uuid) => ({ uuid }));
        return { status: 200, body: { ...shown, source, reviewers } };
      }
      case "PUT /pullrequests/:n":
        return withBody(Update, call, (fields) => update(pull, fields, call));
      case "GET /pullrequests/:n/comments":
        return page(bitbucketComments(site.state, pull), call, site.state, 100);
      case "POST /pullrequests/:n/comments":
        return withBody(Comment, call, ({ content, parent }) => {
          if (!parent) return { status: 201, body: { id: pull.comments.push(content.raw), content } };
          return replyTo(site.state, pull, parent.id, content.raw)
            ? { status: 201, body: { content, parent } }
            : bitbucket.error(400, "No such parent comment");
        });
      default:
        return undefined;
    }
  },
};

function withBody<T>(schema: z.ZodType<T>, call: Call, handle: (body: T) => Reply): Reply {
  const parsed = schema.safeParse(call.body);
  return parsed.success ? handle(parsed.data) : bitbucket.error(400, z.prettifyError(parsed.error));
}

function list(call: Call, { state }: Site): Reply {
  const filter = call.url.searchParams.get("q") ?? 'state = "OPEN"';
  let pulls = state.pullRequests;
  for (const term of filter.split(" AND ")) {
    const [, field, quoted] = term.match(/^(state|source\.branch\.name) ?= ?("(?:[^"\\]|\\.)*")$/) ?? [];
    if (!quoted) return bitbucket.error(400, "Invalid filter query expression");
    pulls = pulls.filter(
      (pull) => (field === "state" ? STATES[pull.state] : pull.branch) === JSON.parse(quoted),
    );
  }
  return page(pulls.map((pull) => show(pull, call)).reverse(), call, state, 50);
}

function page(items: unknown[], call: Call, state: ForgeState, longest: number): Reply {
  const size = Number(call.url.searchParams.get("pagelen") ?? 10);
  if (size > longest) return bitbucket.error(400, "Invalid pagelen");
  return { status: 200, body: pageOf(items, call, Math.min(size, state.maxPageSize)) };
}

function create(fields: z.infer<typeof Creation>, call: Call, site: Site): Reply {
  const { title, description: body, draft } = fields;
  const branch = fields.source.branch.name;
  const baseBranch = fields.destination.branch.name;
  if (!site.state.pullRequestsEnabled) return bitbucket.error(400, "Pull requests cannot be created here");
  if (!site.hasBranch(branch)) return bitbucket.error(400, `source: branch not found: ${branch}`);
  if (!site.hasBranch(baseBranch))
    return bitbucket.error(400, `destination: branch not found: ${baseBranch}`);
  if (!site.hasCommitsBetween(baseBranch, branch))
    return bitbucket.error(400, "There are no changes to be pulled");

  // Bitbucket has no duplicate error: a second request updates the first.
  const duplicate = duplicateOf(site.state, branch, baseBranch);
  if (duplicate) return update(duplicate, fields, call);
  return {
    status: 201,
    body: show(addPullRequest(site.state, { title, body, branch, baseBranch, draft }), call),
  };
}

function update(pull: RecordedPullRequest, fields: z.infer<typeof Update>, call: Call): Reply {
  if (pull.state !== "open") return bitbucket.error(400, "Only open pull requests can be changed");
  const { title, description: body, draft, reviewers } = fields;
  Object.assign(pull, { title, body, draft, reviewers: reviewers.map(({ uuid }) => uuid) });
  return { status: 200, body: show(pull, call) };
}

function show(pull: RecordedPullRequest, { url }: Call) {
  return {
    id: pull.number,
    links: { html: { href: `${url.origin}/${REPOSITORY}/pull-requests/${pull.number}` } },
    title: pull.title,
    description: pull.body,
    draft: pull.draft,
    state: STATES[pull.state],
    source: { branch: { name: pull.branch }, repository: { full_name: pull.fork ?? REPOSITORY } },
    destination: { branch: { name: pull.baseBranch }, repository: { full_name: REPOSITORY } },
  };
}
