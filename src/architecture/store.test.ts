import { expect, test } from "vitest";
import { openProject, SHOP } from "../../test/support/architecture.ts";
import { ruleOf } from "../../test/support/guard.ts";
import { DEFAULT_PROTECTIONS, savedRules } from "../projects/saved-rules.ts";
import { applyEdit } from "./edits.ts";
import { fromYaml } from "./from-yaml.ts";
import { commitEdits, readArchitecture, saveArchitecture } from "./store.ts";
import { toYaml } from "./to-yaml.ts";
import { flawsOf } from "./validate.ts";

const many = (length, make) => Array.from({ length }, (_, n) => make(n));
const element = (n, paths) => ({ id: `e${n}`, name: "E", kind: "component", paths });
const codesOf = (elements) =>
  flawsOf({ ...SHOP, elements: [...SHOP.elements, ...elements] }).map(({ message }) => message.code);

test("a run's edit that would break a rule is skipped with the rule's name, and its others apply", async () => {
  const { store, id } = await openProject();
  const rules = [ruleOf({ name: "Layers", type: "architecture", elements: ["billing"] })];
  const edits = [
    { remove_elements: ["billing"] },
    { put_elements: [{ id: "billing", paths: [] }] },
    { remove_elements: ["customer"] },
  ];

  const { skippedEdits } = await store.transact(async (tx) => {
    await saveArchitecture(tx, id, { content: SHOP });
    await savedRules.save(tx, id, { content: { rules, protections: DEFAULT_PROTECTIONS } });
    return commitEdits(tx, id, edits);
  });

  expect(skippedEdits.map(({ reason }) => reason.text)).toEqual([
    expect.stringContaining('The rule "Layers" names the element "billing"'),
    expect.stringContaining('The rule "Layers" checks the files of "billing"'),
  ]);
  expect((await readArchitecture(store, id)).elements).toEqual(SHOP.elements.slice(1));
});

test("a path with curly quotes is refused, but does not stop edits to a model that already has one", () => {
  const pasted = element(0, ["“lib/**”"]);
  expect(codesOf([pasted])).toEqual(["architecture.path_fault"]);
  const edited = applyEdit(
    { ...SHOP, elements: [...SHOP.elements, pasted] },
    { remove_decisions: ["floats"] },
  );
  expect(edited.decisions).toHaveLength(1);
});

test("a model's paths are limited together, in number and in the length of their globs", () => {
  expect(codesOf(many(501, (n) => element(n, many(100, String))))).toEqual(["architecture.too_many_entries"]);
  expect(codesOf(many(501, (n) => element(n, ["*a".repeat(200)])))).toEqual(["architecture.globs_too_long"]);
});

test("the model with the most values that the limits allow can be exported and imported", {
  timeout: 60_000,
}, () => {
  const texts = { description: "D", technology: "T" };
  const model = {
    elements: many(5_000, (n) => ({
      ...element(
        n,
        many(8, (at) => `p${at}`),
      ),
      ...texts,
      ...(n > 0 && { parent: "e0" }),
      owners: ["o"],
    })),
    relationships: many(20_000, (n) => ({
      from: `e${n % 5_000}`,
      to: `e${Math.floor(n / 5_000)}`,
      label: "L",
    })),
    decisions: many(1_000, (n) => ({
      id: `d${n}`,
      title: "T",
      status: "S",
      text: "T",
      elements: many(5, (at) => `e${at}`),
    })),
  };
  expect(fromYaml(toYaml(model), "largest.yaml").content).toEqual(model);
});
