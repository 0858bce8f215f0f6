import type { Kysely } from "kysely";
import type { Run } from "../../../protocol/api/run.ts";
import type { RunEvent } from "../../../protocol/run/events.ts";
import type { Dialect } from "../../store.ts";
import type { Tables } from "../../tables.ts";
import { ownedBy, required, textIn } from "../columns.ts";

type Database = Kysely<Pick<Tables, "runs" | "events" | "usage_runs" | "usage_days" | "usage_pull_requests">>;

/** Makes the ledger, and counts in it the runs that format 1 has kept. */
export async function addUsage(untyped: Kysely<unknown>, dialect: Dialect): Promise<void> {
  const db = untyped as Database;
  const text = textIn(dialect);
  const statements = [
    db.schema
      .createTable("usage_runs")
      .addColumn("id", text, (column) => column.primaryKey())
      .addColumn("created_at", text, required)
      .addColumn("project_id", text, ownedBy("projects"))
      .addColumn("profile_id", text, required)
      .addColumn("profile_name", text, required)
      .addColumn("model", text, required)
      .addColumn("person_id", text, required)
      .addColumn("person_name", text, required)
      .addColumn("pull_request", text)
      .addColumn("comments", "integer", required)
      .addColumn("addressed", "integer", required),
    db.schema
      .createIndex("usage_runs_by_pull_request")
      .on("usage_runs")
      .columns(["project_id", "pull_request"]),
    db.schema
      .createTable("usage_days")
      .addColumn("run_id", text, ownedBy("usage_runs"))
      .addColumn("day", text, required)
      .addColumn("project_id", text, required)
      .addColumn("nano_usd", "bigint", required)
      .addColumn("tokens", "bigint", required)
      .addColumn("unpriced_tokens", "bigint", required)
      .addPrimaryKeyConstraint("usage_days_key", ["run_id", "day"]),
    // Holds all that a budget's sum reads.
    db.schema
      .createIndex("usage_days_by_project")
      .on("usage_days")
      .columns(["project_id", "day", "nano_usd"]),
    db.schema
      .createTable("usage_pull_requests")
      .addColumn("project_id", text, ownedBy("projects"))
      .addColumn("url", text, required)
      .addColumn("day", text, required)
      .addColumn("place", text, required)
      .addColumn("state", text, required)
      .addColumn("asked_at", text, required)
      .addPrimaryKeyConstraint("usage_pull_requests_key", ["project_id", "url"]),
  ];
  for (const statement of statements) await statement.execute();

  for (const { id } of await db.selectFrom("runs").select("id").orderBy("number").execute()) {
    const { view } = await db
      .selectFrom("runs")
      .select("view")
      .where("id", "=", id)
      .executeTakeFirstOrThrow();
    const log = await db
      .selectFrom("events")
      .select("data")
      .where("run_id", "=", id)
      .orderBy("seq")
      .execute();
    await count(
      db,
      JSON.parse(view),
      log.map(({ data }) => JSON.parse(data)),
    );
  }
}

async function count(db: Database, run: Run, events: readonly RunEvent[]): Promise<void> {
  const { id, projectId: project_id, pullRequest } = run;
  await db
    .insertInto("usage_runs")
    .values({
      id,
      created_at: run.createdAt,
      project_id,
      profile_id: run.profileId,
      profile_name: run.profileName,
      model: run.model,
      person_id: run.createdBy.id,
      person_name: run.createdBy.name,
      pull_request: pullRequest?.url ?? null,
      ...commentsIn(events),
    })
    .execute();
  await db.insertInto("usage_days").values(daysIn(run, events)).execute();

  const workspace = events.findLast((event) => event.type === "workspace_opened");
  if (!pullRequest || !workspace) return;
  const { at } = events.find((event) => event.type === "published" && event.pullRequest) ?? workspace;
  const place = JSON.stringify({ number: pullRequest.number, url: workspace.url, via: workspace.via });
  await db
    .insertInto("usage_pull_requests")
    .values({ project_id, url: pullRequest.url, day: at.slice(0, 10), place, state: "unknown", asked_at: "" })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

function daysIn({ id, projectId, createdAt }: Run, events: readonly RunEvent[]): Tables["usage_days"][] {
  const days = new Map<string, Tables["usage_days"]>();
  function lineAt(time: string): Tables["usage_days"] {
    const day = time.slice(0, 10);
    const line = days.get(day) ?? {
      run_id: id,
      day,
      project_id: projectId,
      nano_usd: 0,
      tokens: 0,
      unpriced_tokens: 0,
    };
    days.set(day, line);
    return line;
  }
  const amount = (value: number): number => Math.min(1e15, Math.max(0, Math.round(value)));

  lineAt(createdAt);
  for (const event of events) {
    const spent = "costUsd" in event ? event : "spent" in event && event.spent;
    if (!spent) continue;
    const line = lineAt(event.at);
    const tokens = amount(Object.values(spent.usage).reduce((sum, each) => sum + each));
    line.tokens += tokens;
    if (spent.costUsd === null) line.unpriced_tokens += tokens;
    else line.nano_usd += amount(spent.costUsd * 1e9);
  }
  return [...days.values()];
}

function commentsIn(events: readonly RunEvent[]): { comments: number; addressed: number } {
  const isAddressed = new Map<string, boolean>();
  for (const event of events) {
    if (event.type === "finishing") break;
    if (event.type === "commented" || event.type === "comment_reopened") isAddressed.set(event.id, false);
    if (event.type === "comment_addressed") isAddressed.set(event.id, true);
    if (event.type === "rewound")
      for (const id of isAddressed.keys()) isAddressed.set(id, id in event.kept.evidence);
  }
  return { comments: isAddressed.size, addressed: [...isAddressed.values()].filter(Boolean).length };
}
