import { expect, test } from "vitest";
import { revisionOf } from "./revision.ts";

const read = { id: "r", title: "Read the build files" };
const write = { id: "w", title: "Write the guide", paths: ["docs/setup.md"] };
const link = { id: "l", title: "Link it", detail: "From the top", paths: ["README.md"] };
const check = { id: "c", title: "Controlla i comandi" };
const before = [read, write, link, check];
const marked = (...steps) =>
  [...revisionOf(before, steps).marks].filter(([, marks]) => Object.keys(marks).length > 0);

test("only the step that moved is marked, not those that it passed or that follow a new one", () => {
  expect(marked(check, read, write, link)).toEqual([["c", { movedFrom: 4 }]]);
  expect(marked(write, link, check, read)).toEqual([["r", { movedFrom: 1 }]]);
  expect(marked({ id: "n", title: "Ask" }, write, check)).toEqual([["n", { added: true }]]);
});

test("a step under a new title is reworded when its paths or most of its letters stayed, in any language", () => {
  const steps = [
    read,
    { ...write, id: "x", title: "Explain it all" },
    link,
    { id: "y", title: "Controlla tutti i comandi" },
  ];
  expect(marked(...steps)).toEqual([
    ["x", { reworded: { title: write.title } }],
    ["y", { reworded: { title: check.title } }],
  ]);
  expect(revisionOf(before, steps).removed).toEqual([]);
});

test("a step that is split in two is reworded once, and an unlike one in the same place is new", () => {
  const steps = [
    { ...write, id: "x", title: "Add a picture" },
    { ...write, id: "y", title: "Write a guide" },
    { id: "z", title: "Tidy up" },
  ];
  expect(marked(...steps).map(([, marks]) => Object.keys(marks))).toEqual([
    ["added"],
    ["reworded"],
    ["added"],
  ]);
  expect(revisionOf(before, steps).removed).toEqual([read, link, check]);
});

test("a new detail and new paths are marked, and a new order of paths is not", () => {
  expect(marked({ ...write, detail: "Briefly" }, { ...link, paths: ["docs/", "docs/"] })).toEqual([
    ["w", { reworded: { detail: "" } }],
    ["l", { repathed: { gained: ["docs/"], lost: ["README.md"] } }],
  ]);
  const paths = (...some) => [{ ...read, paths: some }];
  expect(revisionOf(paths("a", "b"), paths("b", "a")).marks.get("r")).toEqual({});
});
