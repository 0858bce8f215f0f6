import { Problem } from "../protocol/problem.ts";
import type { Project, ProjectInput } from "../protocol/settings.ts";
import { locked } from "../store/locks.ts";
import { keptProjects } from "../store/removals.ts";
import { newRow, notFound } from "../store/rows.ts";
import type { Reader, Tx } from "../store/store.ts";
import type { Tables } from "../store/tables.ts";
import { say } from "./messages.ts";
import { type Repository, toRepository } from "./repository.ts";

type Row = Tables["projects"];
type SavedProject = Omit<Project, "role">;

export async function listProjects({ db }: Reader): Promise<SavedProject[]> {
  return (
    await db.selectFrom("projects").selectAll().where(keptProjects).orderBy("created_at").execute()
  ).map(toProject);
}

export async function getProject(reader: Reader, id: string): Promise<SavedProject> {
  return toProject(await rowOf(reader, id));
}

/** With its token or its App's key in the clear. Read it afresh for each use, since tokens are rotated under live runs. */
export async function getRepository(reader: Reader, projectId: string): Promise<Repository | undefined> {
  const { settings, token } = await rowOf(reader, projectId);
  const { repository } = JSON.parse(settings);
  const secret = token ? reader.vault.open(token).toString() : undefined;
  if (!repository?.githubApp) return repository && { ...repository, token: secret };
  return { ...repository, githubApp: { ...repository.githubApp, privateKey: secret } };
}

export async function requireRepository(reader: Reader, projectId: string): Promise<Repository> {
  const repository = await getRepository(reader, projectId);
  if (!repository) throw new Problem("conflict", say("project.no_repository"));
  return repository;
}

/** As the admin who creates it sees it. */
export async function createProject(tx: Tx, input: ProjectInput): Promise<Project> {
  const row = { ...newRow(), ...columnsOf(tx, input), runs_created: 0 };
  await tx.db.insertInto("projects").values(row).execute();
  return { ...toProject(row), role: "owner" };
}

export async function updateProject(tx: Tx, id: string, input: ProjectInput): Promise<SavedProject> {
  await tx.db.updateTable("projects").set(columnsOf(tx, input)).where("id", "=", id).execute();
  return getProject(tx, id);
}

/** Takes the project's row until the transaction ends. Every decision that spans runs is made under it. */
export async function lockProject(tx: Tx, id: string): Promise<SavedProject> {
  const row = await tx.db
    .selectFrom("projects")
    .selectAll()
    .where("id", "=", id)
    .$call(locked(tx))
    .executeTakeFirstOrThrow(() => notFound("project", id));
  return toProject(row);
}

function rowOf({ db }: Reader, id: string): Promise<Row> {
  return db
    .selectFrom("projects")
    .selectAll()
    .where("id", "=", id)
    .executeTakeFirstOrThrow(() => notFound("project", id));
}

function toProject(row: Row): SavedProject {
  const { repository, ...settings } = JSON.parse(row.settings);
  return {
    id: row.id,
    createdAt: row.created_at,
    ...settings,
    repository: repository && { ...repository, hasToken: row.token !== null && !repository.githubApp },
  };
}

function columnsOf(tx: Tx, input: ProjectInput): Pick<Row, "settings" | "token"> {
  const repository = input.repository && toRepository(input.repository);
  const app = repository?.githubApp;
  const shown = repository && { ...repository, token: undefined, githubApp: app && { appId: app.appId } };
  // A repository has one secret at most, so an App's key is kept where a token would be.
  const secret = app?.privateKey ?? repository?.token;
  return {
    settings: JSON.stringify({ ...input, repository: shown }),
    token: secret ? tx.vault.seal(secret) : null,
  };
}
