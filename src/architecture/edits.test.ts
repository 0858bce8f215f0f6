import { expect, it } from "vitest";
import { openProject, SHOP, SHOP_YAML } from "../../test/support/architecture.ts";
import type { ArchitectureEdit } from "../protocol/architecture.ts";
import { applyEdit, describeEdit } from "./edits.ts";
import { fromYaml } from "./from-yaml.ts";
import { elementById } from "./model.ts";
import { commitEdits, readArchitecture, readArchitectureYaml, saveArchitecture } from "./store.ts";
import { reviseYaml } from "./to-yaml.ts";

it("changes the fields given, clears the empty ones and keeps the rest", () => {
  const model = applyEdit(SHOP, { put_elements: [{ id: "web", technology: "React", parent: "" }] });
  expect(elementById(model, "web")).toEqual({
    id: "web",
    name: "Web",
    kind: "container",
    technology: "React",
    paths: ["web"],
  });
  expect(elementById(SHOP, "web")?.parent).toBe("shop");
});

it("removes an element with its relationships, and its decisions do not spread to the project", () => {
  const model = applyEdit(SHOP, { remove_elements: ["billing"] });
  expect(model.relationships.map(({ from }) => from)).toEqual(["customer", "web"]);
  expect(model.decisions[0]?.elements).toEqual([]);
});

it.each<[ArchitectureEdit, string]>([
  [{}, "The edit is empty"],
  [{ put_elements: [{ id: "mail" }] }, "give these too: name, kind"],
  [{ put_elements: [{ id: "shop", parent: "billing" }] }, "shop → billing → server → shop"],
  [{ put_elements: [{ id: "web", paths: ["{a"] }] }, "not a valid glob"],
  [{ put_relationships: [{ from: "web", to: "mail" }] }, '"mail"'],
  [{ remove_elements: ["server"] }, '"server" contains "billing"'],
  [{ remove_relationships: [{ from: "store", to: "billing" }] }, 'no relationship "store → billing"'],
])("refuses %j", (edit, reason) => {
  expect(() => applyEdit(SHOP, edit)).toThrow(reason);
});

it("describes an edit in a line", () => {
  const edit = { put_elements: [{ id: "a" }, { id: "b" }], remove_relationships: [{ from: "a", to: "c" }] };
  expect(describeEdit(edit)).toBe("Set elements a, b; removed relationship a → c");
});

it("commits the edits that still fit, and leaves the rest of the YAML as it was written", async () => {
  const { store, id } = await openProject();
  await store.transact((tx) => saveArchitecture(tx, id, fromYaml(SHOP_YAML, "shop.yaml")));
  const before = await readArchitecture(store, id);
  expect(await readArchitecture(store, id)).toBe(before);

  const { skipped, skippedEdits } = await store.transact((tx) =>
    commitEdits(tx, id, [
      { remove_elements: ["gone"] },
      { put_elements: [{ id: "billing", description: "Issues bills" }] },
      { put_relationships: [{ from: "billing", to: "web" }] },
    ]),
  );

  expect(skipped).toEqual([expect.stringContaining('no element "gone"')]);
  expect(skippedEdits).toMatchObject([
    {
      edit: { remove_elements: ["gone"] },
      reason: { params: { reasons: [{ code: "architecture.no_element_to_remove" }] } },
    },
  ]);
  const yaml = await readArchitectureYaml(store, id);
  expect(yaml).toBe(
    SHOP_YAML.replace("invoices, in €", "bills").replace(
      "decisions:",
      "  - from: billing\n    to: web\ndecisions:",
    ),
  );
  expect(fromYaml(yaml, "export.yaml").content).toEqual(await readArchitecture(store, id));
});

it.each<ArchitectureEdit>([
  { put_elements: [{ id: "c", name: "C", kind: "system" }] },
  { put_elements: [{ id: "a", owners: ["@new"] }] },
  { put_elements: [{ id: "b", technology: "" }] },
  { remove_elements: ["a"] },
])("keeps comments, and changes nothing else, when anchors meet %j", (edit) => {
  const source = `# Top
x-base: &base {kind: system, technology: Go}
elements:
  - {<<: *base, id: a, name: A, owners: &team ["@team"]}
  # About b
  - {<<: *base, id: b, name: B, owners: *team}
`;
  const before = fromYaml(source, "a.yaml").content;
  const after = applyEdit(before, edit);
  const revised = reviseYaml(source, before, after);
  expect(fromYaml(revised, "a.yaml").content).toEqual(after);
  expect(revised).toMatch(/# Top.*# About b/s);
});
