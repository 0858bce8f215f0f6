import { randomUUID } from "node:crypto";
import { z } from "zod";
import { membershipsOf } from "../../accounts/members.ts";
import { readChecks } from "../../checks/settings.ts";
import { listBranches } from "../../git/remote.ts";
import { assertPublicUrl } from "../../net/private-address.ts";
import { testRepository } from "../../projects/access-tests.ts";
import {
  createProject,
  getProject,
  getRepository,
  listProjects,
  lockProject,
  requireRepository,
  updateProject,
} from "../../projects/projects.ts";
import { carriedOver, originsOf, vetRepository } from "../../projects/relink.ts";
import { type Repository, remoteOf, toRepository } from "../../projects/repository.ts";
import type { User } from "../../protocol/accounts.ts";
import { Project, ProjectInput, RepositoryInput, TestReport } from "../../protocol/settings.ts";
import { discardProject } from "../../retention/discard.ts";
import { fillSlots } from "../../runs/slots.ts";
import { notFound } from "../../store/rows.ts";
import type { Reader } from "../../store/store.ts";
import { SPENDING_TOPIC } from "../../usage/ledger.ts";
import { MergePatch, patched } from "../merge-patch.ts";
import { type Call, listOf, route } from "../route.ts";
import { row } from "../versions.ts";

const Branches = z.object({ items: z.array(z.string()), defaultBranch: z.string() });

const versioned = row("projects");

export const projectRoutes = [
  route(
    "GET /projects",
    { summary: "List your projects", access: "signed_in", reply: listOf(Project) },
    async ({ store, user }) => ({ items: await seenBy(store, user, await listProjects(store)) }),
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
    { summary: "Read a project", access: "viewer", versioned, reply: Project },
    async ({ store, user, params }) => {
      const [project] = await seenBy(store, user, [await getProject(store, params.id)]);
      if (!project) throw notFound("project", params.id);
      return project;
    },
  ),

  route(
    "PATCH /projects/:id",
    {
      summary: "Change a project",
      access: "owner",
      versioned,
      audit: "project.changed",
      subject: (reader, { id }) => settingsOf(reader, id),
      body: MergePatch,
      reply: Project,
    },
    async (call) => {
      const { store, command, log, wakeups, user, params } = call;
      // Looking a name up takes the network, so it comes before the transaction, which decides afresh.
      const { repository } = await changedSettings(store, call);
      if (repository?.publicOnly && !user.isAdmin)
        await Promise.all(originsOf(repository).map(assertPublicUrl));
      return command(async (tx) => {
        await lockProject(tx, params.id);
        const project = await updateProject(tx, params.id, await changedSettings(tx, call));
        await fillSlots(log, tx, project.id);
        tx.afterCommit(() => wakeups.publish(SPENDING_TOPIC, { kind: "changed" }));
        return { ...project, role: "owner" as const };
      });
    },
  ),

  route(
    "DELETE /projects/:id",
    { summary: "Delete a project and its runs", access: "admin", audit: "project.deleted" },
    async ({ command, caches, params }) => {
      await command((tx) => discardProject(tx, params.id));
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

async function changedSettings(
  reader: Reader,
  { user, params: { id }, body }: Call<"/:id", undefined, Record<string, unknown>>,
): Promise<ProjectInput & { repository?: Repository }> {
  const saved = await getRepository(reader, id);
  const current = {
    ...(await getProject(reader, id)),
    repository: saved && carriedOver(body.repository, saved),
  };
  const { repository, ...settings } = patched(ProjectInput, current, body);
  const hasSetup = Boolean((await readChecks(reader, id)).setup);
  return {
    ...settings,
    repository: repository && (await vetRepository(reader, user, { saved, hasSetup }, repository)),
  };
}

/** Those that the person is in, each with their role. */
async function seenBy(reader: Reader, user: User, projects: Omit<Project, "role">[]): Promise<Project[]> {
  const roles = await membershipsOf(reader, user);
  return projects.flatMap((project) => {
    const role = user.isAdmin ? "owner" : roles.get(project.id);
    return role ? { ...project, role } : [];
  });
}
