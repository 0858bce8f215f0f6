import { isDeepStrictEqual } from "node:util";
import { type Expression, type SqlBool, sql } from "kysely";
import type { Run } from "../protocol/api/run.ts";
import { verdictOf } from "../protocol/api/verdict.ts";
import type { Dialect, Transaction } from "./store.ts";
import type { Tables } from "./tables.ts";

// `run_list` holds what the list is filtered by, in rows small enough to read them all. It is made from a run as the
// API shows it, so a search can find nothing that was masked.

type Row = Tables["run_list"];

/** Latin, Greek and Cyrillic accents, and the optional vowels of Hebrew and Arabic. Other scripts spell with their marks. */
const ACCENTS = /(?=\p{Mn})[\u0300-\u036f\u0591-\u05c7\u064b-\u065f]/gu;
/** What Unicode does not take apart. */
const PLAIN: Record<string, string> = { ς: "σ", ø: "o", ł: "l", đ: "d", æ: "ae", œ: "oe", "’": "'" };
const UNPLAIN = new RegExp(`[${Object.keys(PLAIN).join("")}]`, "g");
/** What people put around the words that they look for, or copy along with them. */
const WRAPPING = /^["'`“‘„«(]+|["'`”»),]+$/g;
/** Anything shorter turns up in ids by chance. */
const PART_OF_ID = /^[\da-f-]{6,}$/;

/** Writes a run's row, unless it would be the same as it was for `before`. */
export async function listRun({ db }: Transaction, threadId: string, run: Run, before?: Run): Promise<void> {
  const facts = factsOf(run);
  if (before && isDeepStrictEqual(facts, factsOf(before))) return;
  const { texts, ...columns } = facts;
  const text = texts.join(" ");
  const row = {
    ...columns,
    words: `${wordsOf([text, ...(text.match(/#\d+/g) ?? [])].join(" ")).join(" ")} `,
  };
  await db
    .insertInto("run_list")
    .values({ id: run.id, created_at: run.createdAt, project_id: run.projectId, thread_id: threadId, ...row })
    .onConflict((conflict) => conflict.column("id").doUpdateSet(row))
    .execute();
}

type Facts = Omit<Row, "id" | "created_at" | "project_id" | "thread_id" | "words"> & { texts: unknown[] };

function factsOf(run: Run): Facts {
  const numbers = [run.pullRequest, run.issue, run.basePullRequest].map((each) => each && `#${each.number}`);
  return {
    person_id: run.createdBy.id,
    profile_id: run.profileId,
    status: run.status,
    needs_you: run.needsYou ? 1 : 0,
    needs_work: verdictOf(run) === "needs_work" ? 1 : 0,
    texts: [run.title, run.task, run.issue?.title, run.branch, ...numbers],
  };
}

/** The quicker of each database's two ways to look for some text in a column. */
const HOLDS: Record<Dialect, (column: "id" | "words", text: string) => Expression<SqlBool>> = {
  sqlite: (column, text) => sql`${sql.ref(column)} glob ${`*${text.replace(/[*?[]/g, "[$&]")}*`}`,
  postgres: (column, text) => sql`strpos(${sql.ref(column)}, ${text}) > 0`,
};

/** One condition on `run_list` for each word of a search. */
export function holdingWords(dialect: Dialect, search: string): Expression<SqlBool>[] {
  const holds = HOLDS[dialect];
  return wordsOf(search).map((typed) => {
    const word = typed.replace(WRAPPING, "") || typed;
    // #12 is not part of #123.
    const inWords = holds("words", /^#\d+$/.test(word) ? `${word} ` : word);
    return PART_OF_ID.test(word) ? sql`(${inWords} or ${holds("id", word)})` : inWords;
  });
}

/** Each word once, without case or accents. That is done here, since each database has its own idea of both. */
function wordsOf(text: string): string[] {
  const plain = text
    .normalize("NFKD")
    .replace(ACCENTS, "")
    // By way of capitals, so that ß is ss.
    .toLowerCase()
    .toUpperCase()
    .toLowerCase()
    .replace(UNPLAIN, (letter) => PLAIN[letter] ?? letter)
    .normalize("NFC");
  return [...new Set(plain.match(/[^\s\p{Cc}\p{Cs}]+/gu))];
}
