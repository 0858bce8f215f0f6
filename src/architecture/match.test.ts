import { expect, it } from "vitest";
import { SHOP } from "../../test/support/architecture.ts";
import { applyEdit } from "./edits.ts";
import { matchTask } from "./match.ts";

it.each([
  ["Round the totals in billing.", ["billing"]],
  ["Speed up the Billing  engine and the web", ["billing", "web"]],
  ["See (src/store/orders.ts:12).", ["store"]],
  ["See src\\billing\\tax.ts", ["billing"]],
  ["Add an index to the store module", ["store"]],
  ["Add an index to the Store", ["store"]],
  ["Add an index to `store`", ["store"]],
  ["Store the date, and store the time", []],
  ["Fix rebilling, billing_total and the webhook", []],
  ["Read https://example.com/billing and/or ask", []],
  ["Restart the server for the Customer", []],
])("%s leases %j", (task, leases) => {
  expect(matchTask(SHOP, task).leases).toEqual(leases);
});

it("finds an element by its description, and does not lease it", () => {
  expect(matchTask(SHOP, "An invoice has the wrong date")).toEqual({ elementIds: ["billing"], leases: [] });
});

it("a follow-up that names nothing changes nothing, even where it shares words with the model", () => {
  const task = "Round the totals in billing";
  const followUp = "Address the comments, and store the orders too";
  expect(matchTask(SHOP, `${task}\n${followUp}`)).toEqual({ elementIds: ["billing"], leases: ["billing"] });
  expect(matchTask(SHOP, `${task}\n- web/a.ts:3 — rename it`).leases).toEqual(["billing", "web"]);
});

it("takes the longest name, and a shared name only beside its parent's", () => {
  const model = applyEdit(SHOP, {
    put_elements: [
      { id: "engine", name: "Engine", kind: "system" },
      { id: "a", name: "Cache", kind: "component", parent: "web" },
      { id: "b", name: "Cache", kind: "component", parent: "server" },
    ],
  });
  expect(matchTask(model, "Tune the billing engine").leases).toEqual(["billing"]);
  expect(matchTask(model, "Tune the cache")).toEqual({ elementIds: ["a", "b"], leases: [] });
  expect(matchTask(model, "Tune the server cache").leases).toEqual(["b"]);
});
