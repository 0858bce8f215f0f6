import { expect, it, onTestFinished, vi } from "vitest";
import { openProject } from "../../test/support/architecture.ts";
import type { Memory } from "../protocol/memory.ts";
import { deleteMemory, recall, remember } from "./memories.ts";

const contents = (memories: Memory[]) => memories.map(({ content }) => content);

it("a repeat confirms a memory, once for each run", async () => {
  const { note } = await openProject();
  const first = await note("Use cents.", { runId: "one" });
  expect(await note("Use cents.", { runId: "one" })).toEqual(first);
  await note("use  CENTS", { runId: "two", elements: ["billing"] });
  expect(await note("Use cents", { runId: "two" })).toMatchObject({
    id: first.id,
    content: "Use cents.",
    confirmations: 1,
    elements: ["billing"],
    runId: "one",
  });
});

it("old memories rank lower and confirmed ones higher", async () => {
  const { store, id, note } = await openProject();
  vi.useFakeTimers({ toFake: ["Date"], now: new Date("2024-01-01") });
  onTestFinished(() => void vi.useRealTimers());
  await note("Invoices are red");
  vi.setSystemTime(new Date("2025-01-01"));
  await note("Invoices are blue");
  await note("Invoices are blue");
  vi.setSystemTime(new Date("2025-02-01"));
  await note("Invoices are green");
  await note("Orders are green");
  expect(contents(await recall(store, id, "invoicing"))).toEqual([
    "Invoices are blue",
    "Invoices are green",
    "Invoices are red",
  ]);
});

it.each([
  ["retry", "The mailer retries twice"],
  ["perche", "Perché è lento"],
  ["請求", "請求書は円で保存する"],
  ["migr", "Migrations run first"],
  ["invoici", "Invoicing runs at night"],
  ["invoicin", "Invoices are red"],
  ["sql", "We run PostgreSQL"],
  ["postg inde", "PostgreSQL wants an index"],
  ["**/*", "Lint src/**/*.ts"],
  ["fix", "Fix it first"],
])("%s finds %s", async (query, content) => {
  const { store, id, note } = await openProject();
  await note("Something else");
  await note(content);
  expect(contents(await recall(store, id, query))).toEqual([content]);
});

it("forgets what a rolled-back transaction saw", async () => {
  const { store, id, note } = await openProject();
  const kept = await note("Tax is kept");
  await recall(store, id, "tax");
  const attempt = store.transact(async (tx) => {
    await deleteMemory(tx, id, kept.id);
    await remember(tx, id, { content: "Tax is undone", kind: "note", elements: [] });
    throw new Error(contents(await recall(tx, id, "tax")).join());
  });
  await expect(attempt).rejects.toThrow(/^Tax is undone$/);
  expect(contents(await recall(store, id, "tax"))).toEqual(["Tax is kept"]);
});

it.each([3, 70])("catches up with %i changes made since it last looked", async (count) => {
  const { store, id, note } = await openProject();
  const gone = await note("Tax is gone");
  await recall(store, id, "tax");
  await store.transact(async (tx) => {
    await deleteMemory(tx, id, gone.id);
    for (let n = 0; n < count; n++)
      await remember(tx, id, { content: `Tax ${n}`, kind: "note", elements: [] });
  });
  const found = await Promise.all([recall(store, id, "tax", 100), recall(store, id, "tax", 100)]);
  expect(found.map(({ length }) => length)).toEqual([count, count]);
  expect(await recall(store, id, "gone")).toEqual([]);
});

it("finds a rare word at the end of a long text", async () => {
  const { store, id, note } = await openProject();
  await note("Zebras are striped");
  const filler = Array.from({ length: 500 }, (_, n) => `word${n}`).join(" ");
  expect(contents(await recall(store, id, `${filler} zebra crossing`))).toEqual(["Zebras are striped"]);
});
