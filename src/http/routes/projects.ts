import { randomUUID } from "node:crypto";
import { z } from "zod";
import { testRepository } from "../../projects/access-tests.ts";
import {
  createProject,
  deleteProject,
  getProject,
  getRepository,
  listProjects,
  requireRepository,
  updateProject,
} from "../../projects/projects.ts";
import { type Repository, remoteOf, toRepository } from "../../projects/repository.ts";
import { Project, ProjectInput, RepositoryInput, TestReport } from "../../protocol/settings.ts";
import { fillSlots } from "../../runs/slots.ts";
import type { Reader } from "../../store/store.ts";
import { listBranches } from "../../workspace/remote.ts";
import { MergePatch, patched } from "../merge-patch.ts";
import { listOf, route } from "../route.ts";

const Branches = z.object({ items: z.array(z.string()), defaultBranch: z.string() });

export const projectRoutes = [
  route(
    "GET /projects",
    { summary: "List projects", access: "signed_in", reply: listOf(Project) },
    async ({ store }) => ({
      items: await listProjects(store),
    }),
  ),

  route(
    "POST /projects",
    {
      summary: "Add a project",
      access: "admin",
      audit: "project.created",
      body: ProjectInput,
      reply: Project,
      status: 201,
    },
    ({ command, body }) => command((tx) => createProject(tx, body)),
  ),

  route(
    "GET /projects/:id",
    { summary: "Read a project", access: "viewer", reply: Project },
    ({ store, params }) => getProject(store, params.id),
  ),

  route(
    "PATCH /projects/:id",
    {
      summary: "Change a project",
      access: "owner",
      audit: "project.changed",
      subject: (reader, { id }) => settingsOf(reader, id),
      body: MergePatch,
      reply: Project,
    },
    ({ command, log, params, body }) =>
      command(async (tx) => {
        const current = {
          ...(await getProject(tx, params.id)),
          repository: keptOf(await getRepository(tx, params.id), body.repository),
        };
        const project = await updateProject(tx, params.id, patched(ProjectInput, current, body));
        await fillSlots(log, tx, project.id);
        return project;
      }),
  ),

  route(
    "DELETE /projects/:id",
    { summary: "Delete a project and its runs", access: "admin", audit: "project.deleted" },
    async ({ command, caches, params }) => {
      await command((tx) => deleteProject(tx, params.id));
      await caches.remove(params.id);
    },
  ),

  route(
    "GET /projects/:id/branches",
    { summary: "Ask the repository for its branches", access: "viewer", reply: Branches },
    async ({ store, params, signal }) => {
      const repository = await requireRepository(store, params.id);
      const { branches, defaultBranch } = await listBranches(remoteOf(repository), signal);
      return { items: branches, defaultBranch: repository.baseBranch ?? defaultBranch };
    },
  ),

  route(
    "POST /projects/:id/test",
    { summary: "Check the rights to read, push and open pull requests", access: "owner", reply: TestReport },
    async ({ store, caches, params, branchPrefix, signal }) =>
      testRepository(await requireRepository(store, params.id), {
        cache: caches.of(params.id),
        branchPrefix,
        signal,
      }),
  ),

  route(
    "POST /repository-tests",
    {
      summary: "Check a repository that is not saved yet",
      access: "admin",
      body: RepositoryInput,
      reply: TestReport,
    },
    async ({ caches, body, branchPrefix, signal }) => {
      const scratch = randomUUID();
      try {
        return await testRepository(toRepository(body), { cache: caches.of(scratch), branchPrefix, signal });
      } finally {
        await caches.remove(scratch);
      }
    },
  ),
];

/** With the token in the clear, so never for a reply. */
async function settingsOf(reader: Reader, id: string): Promise<ProjectInput> {
  return ProjectInput.parse({
    ...(await getProject(reader, id)),
    repository: await getRepository(reader, id),
  });
}

/** A token, and the forge that it is for, never follow an address to another host. */
function keptOf(repository: Repository | undefined, patch: unknown): Partial<Repository> | undefined {
  const url = RepositoryInput.pick({ url: true }).safeParse(patch).data?.url;
  const hostOf = (address: string): string | undefined =>
    /^(?:\w+:\/\/)?(?:[^@/]*@)?([^/:]*(?::\d+)?)/.exec(address)?.[1];
  return repository && url && hostOf(url) !== hostOf(repository.url)
    ? { baseBranch: repository.baseBranch }
    : repository;
}
