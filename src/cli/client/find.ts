import type { Account } from "../../protocol/accounts.ts";
import type { Page, Run } from "../../protocol/api/run.ts";
import type { Param } from "../../protocol/message.ts";
import { Problem } from "../../protocol/problem.ts";
import { sayToOperator } from "../messages.ts";
import type { Client } from "./client.ts";

const SHORT_ID_CHARS = 8;
const FULL_ID = /^[\da-f]{8}-[\da-f-]{27}$/;
const ID_WITHIN = /(?:\/runs\/|agent-)([\da-f]{8}(?:-[\da-f-]{27})?)/;

/** As it stands in the name of the run's branch. */
export function shortId(id: string): string {
  return id.slice(0, SHORT_ID_CHARS);
}

/** Takes an id, any beginning of one that only one run has, the address of a run's page, or its branch. */
export async function findRun(client: Client, reference: string): Promise<Run> {
  const given = (ID_WITHIN.exec(reference)?.[1] ?? reference).toLowerCase();
  if (FULL_ID.test(given)) return client.get(`/runs/${given}`);

  const matches: Run[] = [];
  let cursor: string | undefined = "";
  while (given && cursor !== undefined) {
    const page: Page<Run> = await client.get(`/runs?limit=500&cursor=${encodeURIComponent(cursor)}`);
    matches.push(...page.items.filter(({ id }) => id.startsWith(given)));
    const isSettled = matches.length > (given.length >= SHORT_ID_CHARS ? 0 : 1);
    cursor = isSettled ? undefined : page.nextCursor;
  }
  const [run, other] = matches;
  if (!run) throw new Problem("not_found", sayToOperator("cli.no_such_run", { given }));
  if (other) {
    throw new Problem("invalid", sayToOperator("cli.several_runs", { given }));
  }
  return run;
}

export async function findPerson(client: Client, email: string): Promise<Account> {
  const { items } = await client.get<Page<Account>>("/users");
  const person = items.find((account) => account.email === email.toLowerCase());
  if (!person) throw new Problem("not_found", sayToOperator("cli.no_such_person", { email }));
  return person;
}

/** Picks a project or a profile by its id or its name. */
export function findNamed<Item extends { id: string; name: string }>(
  items: Item[],
  noun: "project" | "profile",
  given: string,
): Item {
  const named = items.filter(({ id, name }) => id === given || name.toLowerCase() === given.toLowerCase());
  const [item, other] = named.length > 0 ? named : items.filter(({ id }) => shortId(id) === given);
  if (item && !other) return item;
  throw item
    ? new Problem("invalid", sayToOperator(`cli.several_${noun}s`, { given, choices: listed(named) }))
    : new Problem("not_found", sayToOperator(`cli.no_such_${noun}`, { given, choices: listed(items) }));
}

export function listed(items: { id: string; name: string }[]): Param {
  return items.length > 0
    ? items.map(({ id, name }) => `${name} (${shortId(id)})`)
    : sayToOperator("cli.no_choices");
}
