import { CompiledQuery, type Kysely } from "kysely";
import { StoreFailure } from "../failures.ts";
import type { Tables } from "../tables.ts";

/** A group takes no more work after this long, so that requests are answered between groups. */
const GROUP_MS = 10;

const MARK = CompiledQuery.raw("savepoint member");
const UNDO = CompiledQuery.raw("rollback to savepoint member");
const RELEASE = CompiledQuery.raw("release savepoint member");

type Db = Kysely<Tables>;

/** Does `work` whole or not at all, and settles once that is on disk. */
export type Commit = <Result>(work: (db: Db) => Promise<Result>) => Promise<Result>;

interface Member {
  /** Gives back the way to tell its caller the result. */
  run(db: Db): Promise<() => void>;
  reject(error: unknown): void;
}

/**
 * For SQLite, where each commit stops the process until the disk has it. Transactions that wait together run one
 * after another and share one commit. A group holds the only connection, so nobody else reads what is not yet
 * synced, and no member hears anything, not even a refusal, before it is.
 */
export function groupCommits(db: Db): Commit {
  const waiting: Member[] = [];
  let isBusy = false;

  async function commitGroup(): Promise<void> {
    const members = waiting.splice(0, 1);
    try {
      const answers = await db.transaction().execute(async (tx) => {
        const deadline = performance.now() + GROUP_MS;
        const answers: (() => void)[] = [];
        for (const member of members) {
          const isAlone = members.length === 1 && waiting.length === 0;
          answers.push(await (isAlone ? member.run(tx) : runApart(tx, member)));
          if (performance.now() < deadline) members.push(...waiting.splice(0, 1));
        }
        return answers;
      });
      for (const answer of answers) answer();
    } catch (error) {
      for (const { reject } of members) reject(error);
    }
    isBusy = waiting.length > 0;
    if (isBusy) setImmediate(commitGroup);
  }

  return (work) =>
    new Promise((resolve, reject) => {
      waiting.push({ run: (tx) => work(tx).then((result) => () => resolve(result)), reject });
      // Not at once: whatever else has arrived in this turn of the event loop may join.
      if (!isBusy) setImmediate(commitGroup);
      isBusy = true;
    });
}

/** A member that fails is undone alone, unless it is the disk that failed, which may have undone them all. */
async function runApart(tx: Db, { run, reject }: Member): Promise<() => void> {
  await tx.executeQuery(MARK);
  const answer = await run(tx).catch(async (error: unknown) => {
    if (error instanceof StoreFailure) throw error;
    await tx.executeQuery(UNDO);
    return () => reject(error);
  });
  await tx.executeQuery(RELEASE);
  return answer;
}
