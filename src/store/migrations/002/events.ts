import { type Kysely, sql } from "kysely";
import type { EventOf, RunEvent } from "../../../protocol/run/events.ts";
import type { Plan, PlanStep } from "../../../protocol/run/plan.ts";
import type { Write } from "../../../protocol/run/writes.ts";
import { sha256 } from "../../hash.ts";

/** Gives format 1's events the fields that format 2's have. They lose none. */
export async function convertEvents(db: Kysely<unknown>): Promise<void> {
  const runs = await sql<{ id: string }>`select id from runs`.execute(db);
  for (const { id } of runs.rows) {
    const convert = converter();
    const log = await sql<{
      data: string;
    }>`select data from events where run_id = ${id} order by seq`.execute(db);
    const events = log.rows.map(({ data }): RunEvent => JSON.parse(data));
    for (const event of events) Object.assign(event, convert(event));
    for (const [index, event] of events.entries()) {
      const data = JSON.stringify(event);
      if (data !== log.rows[index]?.data)
        await sql`update events set data = ${data} where run_id = ${id} and seq = ${event.seq}`.execute(db);
    }
  }
}

/** Takes one run's events in order, each of which lacks some of what its type says, and gives what it gains. */
function converter(): (event: RunEvent) => object | undefined {
  let writes: Write[] = [];
  const comments = new Map<string, EventOf<"commented">>();
  /** By revision: as proposed, and as approved. */
  const proposals = new Map<number, PlanStep[]>();
  const approvals = new Map<number, Pick<Plan, "steps" | "removed" | "withdrawn">>();

  const withCause = (write: Write): Write => ({ ...write, cause: write.call ? "call" : "carried" });
  const unfixed = (id: string, before: readonly string[]): string => {
    const comment = comments.get(id);
    return digestOf(comment?.side === "new" ? [comment.lineText] : before);
  };

  return (event) => {
    switch (event.type) {
      case "wrote":
        writes.push(event);
        return withCause(event);
      case "write_held": {
        const write = withCause(event.write);
        // Which of a move's two paths needed leave was not recorded.
        const holds = [write.from ?? [], write.path].flat().map((path) => ({ path, reason: event.reason }));
        return { write, writes: [write], holds };
      }
      case "plan_proposed": {
        const earlier = [...(proposals.get(event.revision - 1) ?? [])];
        const steps = event.steps.map((step, index) => ({
          ...step,
          id: take(earlier, step.title)?.id ?? `${event.revision}.${index + 1}`,
        }));
        proposals.set(event.revision, steps);
        return { steps };
      }
      case "plan_approved": {
        const approval = approvalOf(event, proposals.get(event.revision) ?? []);
        approvals.set(event.revision, approval);
        return {
          steps: approval.steps.map(({ status: _status, ...step }) => step),
          removed: approval.removed,
        };
      }
      case "commented": {
        comments.set(event.id, event);
        const index = writes.findIndex(({ id }) => id === event.writeId);
        const { path, from, before, after } = writes[index] ?? { path: event.path };
        const at =
          event.side === "new"
            ? { path, hash: after?.hash, version: index + 1 }
            : { path: from ?? path, hash: before?.hash, version: index };
        const sighting = { ...at, line: event.line, count: 1, outdated: false };
        return { kind: "change", endLine: event.line, digest: digestOf([event.lineText]), sighting };
      }
      case "comment_addressed":
        return { unfixed: unfixed(event.id, event.before) };
      case "rewound": {
        // Format 1 closed every comment on an abandoned write, and format 2 only those whose lines are gone.
        const abandoned = writes.slice(event.kept.writes).map(({ id }) => id);
        for (const { writeId, sighting } of comments.values())
          if (writeId && abandoned.includes(writeId)) sighting.outdated = true;
        writes = writes.slice(0, event.kept.writes);
        const { plan, evidence } = event.kept;
        const approval = plan?.review === "approved" ? approvals.get(plan.revision) : undefined;
        const ids = approval?.steps ?? proposals.get(plan?.revision ?? 0) ?? [];
        const steps = plan?.steps.map((step, index) => ({ ...step, id: ids[index]?.id }));
        const known = Object.entries(evidence).map(([id, each]) => [
          id,
          { ...each, unfixed: unfixed(id, each.before) },
        ]);
        return {
          kept: {
            ...event.kept,
            plan: plan && { ...plan, ...approval, steps },
            evidence: Object.fromEntries(known),
          },
        };
      }
      case "outcome_reported":
      case "finishing":
        return event.outcome && { outcome: { ...event.outcome, status: "done" } };
      default:
        return undefined;
    }
  };
}

/** A step that was neither removed nor kept under its title was reworded, and the rewordings are in order. */
function approvalOf(
  event: EventOf<"plan_approved">,
  proposed: readonly PlanStep[],
): Required<Pick<Plan, "steps" | "removed" | "withdrawn">> {
  const left = [...proposed];
  const sameTitled = event.steps.map(({ title }) => take(left, title));
  const removed = event.removed.map((step, index) => ({
    ...step,
    id: take(left, step.title)?.id ?? `${event.revision}.r${index + 1}`,
  }));
  const steps = event.steps.map((step, index) => ({
    ...step,
    id: (sameTitled[index] ?? left.shift())?.id ?? `${event.revision}.n${index + 1}`,
    status: "pending" as const,
  }));
  const except = steps.flatMap(({ paths = [] }) => paths);
  const withdrawn = removed
    .flatMap(({ paths = [] }) => paths)
    .flatMap((path) => (except.includes(path) ? [] : { path, except }));
  return { steps, removed, withdrawn };
}

function take(steps: PlanStep[], title: string): PlanStep | undefined {
  const index = steps.findIndex((step) => step.title === title);
  return index < 0 ? undefined : steps.splice(index, 1)[0];
}

/** As format 2 digests a comment's lines. */
function digestOf(lines: readonly string[]): string {
  return sha256(lines.flatMap((line) => line.trim() || []).join("\n") || " ".repeat(lines.length)).slice(
    0,
    16,
  );
}
