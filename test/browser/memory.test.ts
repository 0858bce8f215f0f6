import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { SHOP } from "../support/architecture.ts";
import { launchBrowser, signedInAt } from "../support/browser.ts";
import { follow, press } from "../support/controls.ts";
import { startWithProject } from "../support/server.ts";
import { finish, write } from "../support/steps.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

it("adds a memory to an element, keeps a refused edit, and deletes it", async () => {
  const server = await startWithProject();
  const project = `/projects/${server.projectId}`;
  await server.api.put(`${project}/architecture`, SHOP);
  const page = await signedInAt(browser, server, `${project}/memory`);
  const content = page.getByLabel("What to remember");

  await press(page, "New memory");
  await content.fill("<b>Round last</b>");
  await page.getByLabel("Kind").selectOption("Pitfall");
  await page.getByLabel("Elements").selectOption("billing");
  await press(page, "Add memory");
  await follow(page, "Billing Engine");
  await page.getByRole("complementary", { name: "Billing Engine" }).waitFor();
  await page.goBack();

  await press(page, "Edit <b>Round last</b>");
  await content.fill("x".repeat(2_001));
  await press(page, "Save");
  expect(await page.getByRole("alert").innerText()).toContain("What to remember: is over the limit");
  expect(await content.inputValue()).toHaveLength(2_001);
  await content.fill("Round first");
  await press(page, "Detach from Billing Engine");
  await press(page, "Save");

  await press(page, "Delete Round first");
  expect((await server.api.get(`${project}/memories`)).items).toMatchObject([
    { kind: "pitfall", elements: [] },
  ]);
  await press(page.getByRole("dialog"), "Delete");
  await page.getByText("No memories yet").waitFor();
});

it("pages and searches, counts confirmations, and leads to a memory's run", async () => {
  const server = await startWithProject();
  const project = `/projects/${server.projectId}`;
  server.model.script(write("gears.txt"), finish("Oiled the gears."));
  const run = await server.run();
  const notes = [...Array.from({ length: 50 }, (_, index) => `Ticket${index}`), "Zebras", "Zebras"];
  for (const content of notes) await server.api.post(`${project}/memories`, { content });
  const page = await signedInAt(browser, server, `${project}/memory`);
  const rows = page.getByRole("main").getByRole("listitem");

  await expect.poll(() => rows.count()).toBe(50);
  await press(page, "Show more");
  await expect.poll(() => rows.count()).toBe(52);

  await page.getByLabel("Search memories").fill("zebras");
  await expect.poll(() => rows.allInnerTexts()).toEqual([expect.stringContaining("Confirmed 1 time")]);
  await page.getByLabel("Search memories").fill("gears");
  await page.waitForURL(/query=gears/);
  await page.reload();
  await expect.poll(() => rows.allInnerTexts()).toEqual([expect.stringContaining("Oiled the gears.")]);
  expect(await rows.locator("time").count()).toBe(1);
  await follow(page, "Source run");
  await page.waitForURL(`/runs/${run.id}`);
});
