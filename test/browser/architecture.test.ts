import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { SHOP, SHOP_YAML } from "../support/architecture.ts";
import { launchBrowser, signedInAt } from "../support/browser.ts";
import { exportedText, follow, importFile, press, save } from "../support/controls.ts";
import { startWithProject } from "../support/server.ts";
import { ask } from "../support/steps.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

async function openArchitecture(model?: object, locale = "en-US") {
  const files = {
    "package.json": '{"name": "widgets"}',
    "src/api/routes.ts": 'import "../store/rows.ts";\n',
    "src/store/rows.ts": "export {};\n",
  };
  const server = await startWithProject({ files });
  const path = `/projects/${server.projectId}/architecture`;
  if (model) await server.api.put(path, model);
  const page = await signedInAt(browser, server, path, { locale, viewport: { width: 1440, height: 900 } });
  return { server, page, path };
}

const editor = (page: Page) => page.getByRole("textbox", { name: "Model as YAML" });
const boxes = (page: Page) => page.locator(".react-flow__node");
const box = (page: Page, name: string) => boxes(page).getByTitle(name, { exact: true });

async function retype(page: Page, text: string) {
  await editor(page).press("Control+a");
  await page.keyboard.insertText(text);
}

it("drafts from the repository, keeps the draft across tabs, and saves it only when asked", async () => {
  const { server, page, path } = await openArchitecture();
  await press(page, "Draft from repository");
  await boxes(page).first().waitFor();
  await press(page, "Draft from repository");
  await press(page.getByRole("dialog", { name: "Replace what you typed?" }), "Cancel");
  await follow(page, "Rules");
  await page.getByRole("switch", { name: "CI workflows" }).waitFor();
  await follow(page, "Architecture");

  expect(await editor(page).innerText()).toContain("src/store");
  expect((await server.api.get(path)).elements).toEqual([]);
  await save(page);
  expect(await server.api.get(path)).toEqual((await server.api.post(`${path}/draft`)).architecture);
});

it("marks an error on its line, keeps the last good diagram, and follows the correction", async () => {
  const { server, page, path } = await openArchitecture(SHOP);
  const yaml = (parent: string) =>
    `elements:\n  - {id: bank, name: Bank, kind: system}\n  - {id: vault, name: Vault, kind: container, parent: ${parent}}\n`;
  await retype(page, yaml("tank"));
  await page
    .getByRole("list", { name: "Errors" })
    .getByText(/Line 3.*"tank"/)
    .waitFor();
  expect((await page.locator(".cm-lintRange-error").allInnerTexts()).join("")).toContain("id: vault");
  await box(page, "Customer").waitFor();
  await press(page, "Save");
  expect(await page.getByRole("alert").innerText()).toContain("architecture.yaml:3:");

  await retype(page, yaml("bank"));
  await box(page, "Vault").waitFor();
  expect(await page.locator(".cm-lintRange-error").count()).toBe(0);
  expect(await server.api.get(path)).toEqual(SHOP);

  await press(page, "Discard");
  await box(page, "Customer").waitFor();
  expect(await editor(page).innerText()).toContain("Billing Engine");
});

it("gives an error and its line in Italian", async () => {
  const { page } = await openArchitecture(SHOP, "it-IT");
  await page
    .locator(".cm-content")
    .fill("elements:\n  - {id: vault, name: Vault, kind: system, parent: tank}\n");
  const fault = page.getByRole("button", { name: "Riga 2" });
  expect(await fault.innerText()).toContain("«tank» (il genitore di «vault») non è l'id di un elemento");
});

it("imports and exports, and asks again before saving over someone else's change", async () => {
  const { server, page, path } = await openArchitecture();
  await importFile(page, "shop.yaml", Buffer.from(SHOP_YAML));
  await page.getByText("saves invoices", { exact: true }).last().waitFor();
  expect(await exportedText(page)).toBe(SHOP_YAML);

  await retype(page, "elements: [{id: mine, name: Mine, kind: system}]");
  await server.api.put(path, { elements: [{ id: "theirs", name: "Theirs", kind: "system" }] });
  await press(page, "Save");
  expect(await page.getByRole("alert").innerText()).toContain("changed the model while you were editing");
  expect((await server.api.get(path)).elements).toMatchObject([{ id: "theirs" }]);
  await save(page);
  expect((await server.api.get(path)).elements).toMatchObject([{ id: "mine" }]);
});

it("marks a leased element, and shows its paths, owners, decisions and run", async () => {
  const { server, page } = await openArchitecture(SHOP);
  server.model.script(ask());
  const run = await server.api.waiting((await server.start("Round totals in the Billing Engine")).id);

  await box(page, "Billing Engine").getByRole("img", { name: "Being worked on" }).waitFor();
  expect(await box(page, "Store").getByRole("img").count()).toBe(0);
  await box(page, "Billing Engine").click();
  const details = page.getByRole("complementary", { name: "Billing Engine" });
  expect(await details.innerText()).toMatch(
    /src\/billing\/\*\*.*@acme\/finance.*Money is whole cents.*Store/s,
  );
  await follow(details, run.title);
  await page.waitForURL(`/runs/${run.id}`);
});

it("draws 2,000 elements a level and a page at a time, and finds any of them", async () => {
  const numbers = (count: number) => [...Array(count).keys()];
  const { page } = await openArchitecture({
    elements: [
      ...numbers(20).map((n) => ({ id: `s${n}`, name: `Service ${n}`, kind: "container" })),
      ...numbers(1_980).map((n) => ({
        id: `p${n}`,
        name: `Part ${n}`,
        kind: "component",
        parent: `s${n % 20}`,
      })),
    ],
    relationships: numbers(4_000).map((n) => ({ from: `p${n % 1_980}`, to: `p${(n * 7 + 3) % 1_979}` })),
  });
  await expect.poll(() => boxes(page).count()).toBe(20);
  await follow(page, "Open Service 3");
  await expect.poll(() => boxes(page).count()).toBe(30);
  await follow(page, "Next elements");
  await box(page, "Part 603").waitFor();

  await page.getByLabel("Find an element").fill("part 1979");
  await page.keyboard.press("Enter");
  await box(page, "Part 1979").waitFor();
  expect(await page.getByRole("navigation", { name: "Levels" }).innerText()).toContain("Service 19");
});
