import { expect, it } from "vitest";
import { startRidealong } from "../support/server.ts";

// JSON is YAML too, so one body serves both of a document's routes.
const rules = (name: string) => ({
  rules: [{ name, type: "protected_path", action: "block", files: ["a"] }],
});
const model = (name: string) => ({ elements: [{ id: "app", name, kind: "system" }] });
const checks = (name: string) => ({ checks: [{ name, command: "true" }] });

it("lets through one of two saves made from the same version, and any save that names none", async () => {
  const { api } = await startRidealong();
  const { id } = await api.post("/projects", { name: "Widgets" });

  for (const [name, named] of [
    ["rules", rules],
    ["rules/yaml", rules],
    ["architecture", model],
    ["architecture/yaml", model],
    ["checks", checks],
  ] as const) {
    const path = `/projects/${id}/${name}`;
    const version = async () => (await api.send("GET", path)).headers.get("etag") ?? "";
    const save = async (label: string, headers?: Record<string, string>) =>
      (await api.send("PUT", path, named(label), headers)).status;

    const read = { "if-match": await version() };
    const statuses = await Promise.all([save("Ours", read), save("Theirs", read)]);
    expect([name, ...statuses.toSorted()]).toEqual([name, 200, 412]);
    expect((await api.send("GET", path)).text).toContain(statuses[0] === 200 ? "Ours" : "Theirs");

    const retried = { "if-match": `"other", W/${await version()}`, "idempotency-key": name };
    expect([await save("Once", retried), await save("Once", retried)]).toEqual([200, 200]);
    expect([await save("Any", { "if-match": "*" }), await save("Last")]).toEqual([200, 200]);
  }
});
