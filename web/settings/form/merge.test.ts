import { expect, it } from "vitest";
import { changesBetween, merge } from "./merge.ts";

const base = { name: "Tracker", url: "https://old.example", token: "", projectIds: ["a", "b"] };

it("finds no clash where two people made the same edit, or ticked different boxes", () => {
  const mine = { ...base, name: "Issues", projectIds: ["a", "c"] };
  const theirs = { ...base, name: "Issues", projectIds: ["b", "d"] };
  expect(merge({ base, mine, theirs })).toEqual({ merged: { ...mine, projectIds: ["d", "c"] }, clashes: [] });
});

it("counts their change as a clash only in a field that I edited, or that is tied to one", () => {
  const versions = {
    base,
    mine: { ...base, token: "typed" },
    theirs: { ...base, url: "https://new.example" },
  };
  expect(merge(versions).clashes).toEqual([]);
  expect(merge(versions, [["url", "token"]]).clashes).toEqual(["url"]);
});

it("sends what changed, and a null only where there is something to clear", () => {
  const before = { name: "Tracker", url: "https://old.example", forge: null, command: null };
  const after = { ...before, url: "https://new.example" };
  expect(changesBetween(before, after, { forge: { kind: "github" } })).toEqual({
    url: after.url,
    forge: null,
  });
});
