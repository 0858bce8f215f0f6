import { z } from "zod";
import type { IssueDialect } from "../dialect.ts";
import { OptionalText, Time } from "../fields.ts";
import { request, requestAll, send, WebUrl } from "../request.ts";
import type { Service } from "../service.ts";
import { Author, Note, toComment } from "./feedback.ts";

const Issue = z
  .object({
    iid: z.int(),
    web_url: WebUrl,
    title: z.string(),
    description: OptionalText,
    state: z.string(),
    confidential: z.boolean().nullish(),
    author: Author.nullish(),
    created_at: Time,
  })
  .transform(({ iid, web_url, title, description = "", state, confidential, author, created_at }) => ({
    number: iid,
    url: web_url,
    title,
    body: description,
    isOpen: state === "opened",
    isConfidential: Boolean(confidential),
    author: author ?? undefined,
    postedAt: created_at,
    isPullRequest: false,
  }));
const IssueNote = Note.extend({ internal: z.boolean().nullish() });
const Project = z.object({ visibility: OptionalText });

/** `projectRoot` is the project's path in the API. */
export function gitLabIssues(service: Service, projectRoot: string): IssueDialect {
  const root = `${projectRoot}/issues`;
  /** In a private project, whoever can read a merge request can read a confidential issue too. */
  async function inProject(
    issue: z.infer<typeof Issue>,
    signal: AbortSignal,
  ): Promise<z.infer<typeof Issue>> {
    if (!issue.isConfidential) return issue;
    const { visibility } = await request(service, { path: projectRoot }, Project, signal);
    return { ...issue, isConfidential: visibility !== "private" };
  }
  return {
    get: async (number, signal) =>
      inProject(await request(service, { path: `${root}/${number}` }, Issue, signal), signal),
    async listChanged(since, signal) {
      const query = { state: "opened", updated_after: since, per_page: "100" };
      const changed = await requestAll(service, { path: root, query }, Issue, signal);
      return Promise.all(changed.map((issue) => inProject(issue, signal)));
    },
    async listComments(number, signal) {
      const call = { path: `${root}/${number}/notes`, query: { per_page: "100", sort: "asc" } };
      const notes = await requestAll(service, call, IssueNote, signal);
      // An agent could repeat an internal note in its merge request, which more people can read.
      return notes.filter(({ system, internal }) => !system && !internal).map(toComment);
    },
    comment: (number, body, signal) =>
      send(service, { method: "POST", path: `${root}/${number}/notes`, body: { body } }, signal),
    editComment: (number, id, body, signal) =>
      send(service, { method: "PUT", path: `${root}/${number}/notes/${id}`, body: { body } }, signal),
  };
}
