import { z } from "zod";
import type { PullRequest } from "../../protocol/forges.ts";
import { Problem } from "../../protocol/problem.ts";
import { areDifferent, type Dialect, type Kind } from "../dialect.ts";
import { say } from "../messages.ts";
import { isRefusal } from "../refusal.ts";
import { request, requestAll, send, WebUrl } from "../request.ts";
import { type Connection, type Service, splitUser } from "../service.ts";
import { cut } from "../text.ts";
import { bitbucketFeedback } from "./feedback.ts";

const MAX_TITLE = 255;
const MAX_BODY = 250_000;
const STATES = { OPEN: "open", MERGED: "merged", DECLINED: "closed", SUPERSEDED: "closed" } as const;

const Named = z.object({ full_name: z.string() });
const Created = z.object({
  id: z.int(),
  links: z.object({ html: z.object({ href: WebUrl }) }),
  draft: z.boolean().optional(),
});
const Side = z.object({ branch: z.object({ name: z.string() }), repository: Named.nullish() });
const Listed = Created.extend({ source: Side, destination: Side.optional() });
const Pull = Created.extend({
  state: z.enum(["OPEN", "MERGED", "DECLINED", "SUPERSEDED"]),
  title: z.string().optional(),
  source: Side.extend({ commit: z.object({ hash: z.string() }).nullish() }).optional(),
  destination: Side.optional(),
  description: z.string().nullish(),
  reviewers: z.array(z.object({ uuid: z.string() })).default([]),
});
const Comment = z.object({ content: z.object({ raw: z.string().nullish() }) });

/** Bitbucket Cloud. */
export const bitbucket: Kind = {
  apiUrl({ host }) {
    if (host === "bitbucket.org") return "https://api.bitbucket.org/2.0";
    throw new Problem("invalid", say("forge.address.not_bitbucket_cloud", { host }));
  },
  completeApiUrl: (given) => (given === new URL(given).origin ? `${given}/2.0` : given),
  gitLogin(token) {
    const { user, secret } = splitUser(token);
    const isApiToken = user !== undefined || secret.startsWith("ATAT");
    return { username: isApiToken ? "x-bitbucket-api-token-auth" : "x-token-auth", token: secret };
  },
  apiLogin(token) {
    const { user, secret } = splitUser(token);
    const encoded = Buffer.from(token).toString("base64");
    return user === undefined ? undefined : { authorization: `Basic ${encoded}`, secrets: [secret, encoded] };
  },
  dialect,
};

function dialect(connection: Connection): Dialect {
  const service: Service = {
    ...connection,
    name: "Bitbucket",
    needs: say("forge.needs.bitbucket"),
  };
  const root = `/repositories/${service.path}`;
  const pullsPath = `${root}/pullrequests`;
  const read = (number: number, signal: AbortSignal): Promise<z.infer<typeof Pull>> =>
    request(service, { path: `${pullsPath}/${number}` }, Pull, signal);
  /** An update replaces the pull request, so what it leaves out is lost. */
  const update = async (number: number, change: object, signal: AbortSignal): Promise<unknown> => {
    const { title, description, reviewers, draft } = await read(number, signal);
    const body = { title, description: description ?? "", reviewers, draft, ...change };
    return send(service, { method: "PUT", path: `${pullsPath}/${number}`, body }, signal);
  };
  return {
    service,
    feedback: bitbucketFeedback(service),
    pullsPath,
    fitBody: (body) => cut(body, MAX_BODY),
    isFinalRefusal: (error) => isRefusal(error, 400),
    async describeRepository(signal) {
      await request(service, { path: root }, Named, signal);
      return { takesPullRequests: true, readOnly: false };
    },
    async listOpen(branch, signal) {
      const query = { q: `source.branch.name = ${JSON.stringify(branch)} AND state = "OPEN"`, pagelen: "50" };
      const pulls = await requestAll(service, { path: pullsPath, query }, Listed, signal);
      return pulls.map(({ source, destination, ...pull }) => ({
        ...summarise(pull),
        branch: source.branch.name,
        baseBranch: destination?.branch.name,
        fromFork: isFork(source, destination),
      }));
    },
    async get(number, signal) {
      const pull = await read(number, signal);
      return {
        ...summarise(pull),
        state: STATES[pull.state],
        title: pull.title ?? "",
        body: pull.description ?? "",
        fromFork: isFork(pull.source, pull.destination),
        branch: pull.source?.branch.name,
        baseBranch: pull.destination?.branch.name,
        head: pull.source?.commit?.hash,
      };
    },
    async create(pull, signal) {
      const body = {
        source: { branch: { name: pull.branch } },
        destination: { branch: { name: pull.baseBranch } },
        title: cut(pull.title, MAX_TITLE),
        description: pull.body,
        draft: pull.draft,
      };
      const created = await request(service, { method: "POST", path: pullsPath, body }, Created, signal);
      return summarise({ draft: pull.draft, ...created });
    },
    setBody: (number, description, signal) => update(number, { description }, signal),
    setDraft: (number, draft, signal) => update(number, { draft }, signal),
    async listComments(number, signal) {
      const call = { path: `${pullsPath}/${number}/comments`, query: { pagelen: "100" } };
      return (await requestAll(service, call, Comment, signal)).map(({ content }) => content.raw ?? "");
    },
    comment: (number, raw, signal) =>
      send(
        service,
        { method: "POST", path: `${pullsPath}/${number}/comments`, body: { content: { raw } } },
        signal,
      ),
  };
}

function isFork(source?: z.infer<typeof Side>, destination?: z.infer<typeof Side>): boolean {
  return areDifferent(
    source?.repository === null ? null : source?.repository?.full_name,
    destination?.repository?.full_name,
  );
}

function summarise({ id, links, draft = false }: z.infer<typeof Created>): PullRequest {
  return { number: id, url: links.html.href, draft };
}
