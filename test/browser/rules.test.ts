import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { launchBrowser, signedInPage } from "../support/browser.ts";
import { exportedText, field, follow, importFile, press } from "../support/controls.ts";
import { ruleOf } from "../support/guard.ts";
import { startWithProject } from "../support/server.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

async function openRules() {
  const server = await startWithProject();
  const page = await signedInPage(browser, server);
  const path = `/projects/${server.projectId}/rules`;
  await page.goto(path);
  const rules = async (): Promise<{ name: string }[]> => (await server.api.get(path)).rules;
  return { server, page, path, rules };
}

it("keeps a refused rule in its form, tries it on text and on the repository, and adds it", async () => {
  const { page, rules } = await openRules();
  const findings = page.getByRole("list", { name: "Findings" }).getByRole("code");
  await follow(page, "New rule");
  await field(page, "Name").fill("<b>No two</b>");
  await field(page, "Type").selectOption("Pattern");
  await field(page, "When it is broken").selectOption("warn");
  await field(page, "Forbid").fill("(two");
  await press(page, "Add rule");
  expect(await page.getByRole("alert").innerText()).toContain("Forbid: entry 1");
  expect(await field(page, "Forbid").inputValue()).toBe("(two");

  await field(page, "Forbid").fill("two");
  await field(page, "File text").fill("one\n\ntwo");
  await press(page, "Test this text");
  await expect.poll(() => findings.allInnerTexts()).toEqual(["src/example.ts:3"]);
  await press(page, "Test the repository");
  await expect.poll(() => findings.allInnerTexts()).toEqual(["src/app.ts:2"]);
  await field(page, "Files").fill("src/**");
  expect(await findings.count()).toBe(0);

  await press(page, "Add rule");
  await page.getByRole("link", { name: "<b>No two</b>" }).waitFor();
  expect((await rules()).at(-1)).toEqual({
    name: "<b>No two</b>",
    type: "pattern",
    action: "warn",
    files: ["src/**"],
    forbid: ["two"],
  });
});

it("renames and deletes rules without losing, unawares, what someone else saved meanwhile", async () => {
  const { server, page, path, rules } = await openRules();
  const [secrets, hidden, workflows] = ["Keys", "Vendored", "Jobs"].map((name) =>
    ruleOf({ name, type: "protected_path", files: [name] }),
  );
  await server.api.put(path, { rules: [secrets, hidden, workflows] });
  await page.reload();
  await follow(page, "Jobs");
  await field(page, "Name").fill("Pipelines");
  const added = { name: "No packages", type: "dependencies", action: "block", allow: [] };
  const theirs = [secrets, hidden, { ...workflows, action: "warn" }, added];
  // Between the page's last read and its save, where only the server can notice.
  await page.route(`**/api/v1${path}`, async (route) => {
    if (route.request().method() === "PUT" && (await rules()).length === 3)
      await server.api.put(path, { rules: theirs });
    await route.continue();
  });
  await press(page, "Save");

  await press(page, `Delete ${hidden?.name}`);
  await press(page.getByRole("dialog"), "Delete");
  await expect.poll(rules).toEqual([secrets, { ...workflows, name: "Pipelines", action: "warn" }, added]);
  expect(await page.getByRole("listitem").filter({ hasText: added.name }).innerText()).toMatch(
    /Allow only\s+Nothing/,
  );
});

it("refuses a bad file by its line, imports one in UTF-16, and exports it with its comments", async () => {
  const { page, rules } = await openRules();
  const before = await rules();
  const yaml = (glob: string) =>
    `# Ours.\nrules:\n  - name: Vendored\n    type: protected_path\n    action: block\n    files: [${glob}]\n`;

  await importFile(page, "team.yaml", Buffer.from(yaml("../vendor")));
  expect(await page.getByRole("alert").innerText()).toMatch(/^team\.yaml:6: /);
  expect(await rules()).toEqual(before);
  await press(page, "Cancel");

  await importFile(page, "team.yaml", Buffer.from(`\ufeff${yaml("vendor/**")}`, "utf16le"));
  await page.getByRole("link", { name: "Vendored" }).waitFor();
  expect(await exportedText(page)).toBe(yaml("vendor/**"));
});

it("turns a protection off after asking, on again at once, and keeps a refused exception in its form", async () => {
  const { server, page, path } = await openRules();
  const workflows = async () => (await server.api.get(path)).protections.workflows;
  const row = page.getByRole("group", { name: "CI workflows" });

  await row.getByRole("switch").click();
  await press(page.getByRole("dialog"), "Turn off");
  await expect.poll(workflows).toEqual({ enabled: false, except: [] });
  await row.getByRole("switch", { checked: false }).click();
  await row.getByRole("switch", { checked: true }).waitFor();

  await press(row, "Exceptions");
  await field(page, "Except").fill("!docs");
  await press(page, "Save");
  expect(await page.getByRole("alert").innerText()).toContain('the glob !docs starts with "!"');
  await field(page, "Except").fill(".github/workflows/docs.yml");
  await press(page, "Save");
  await row.getByRole("code").waitFor();
  expect(await workflows()).toEqual({ enabled: true, except: [".github/workflows/docs.yml"] });
});
