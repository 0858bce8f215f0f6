import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { launchBrowser, signedInAt } from "../support/browser.ts";
import { follow, press } from "../support/controls.ts";
import { type ReadyProject, startWithProject } from "../support/server.ts";
import { finish, write } from "../support/steps.ts";
import { startWithForge } from "../support/with-forge.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

/** Due on leap days only, so that it never fires during a test. */
const LEAP_DAY = "30 2 29 2 *";

function addSchedule({ api, projectId, profileId }: ReadyProject) {
  const schedule = { name: "Tidy", task: "Tidy up", profileId, cron: LEAP_DAY, timeZone: "Europe/Rome" };
  return api.post(`/projects/${projectId}/schedules`, schedule);
}

it("previews a schedule as it is typed, warns about plan review, and edits and deletes it", async () => {
  const server = await startWithProject({ profile: { reviewPlan: true } });
  const connector = await server.api.post("/connectors", { name: "Tracker", command: process.execPath });
  const list = `/projects/${server.projectId}/schedules`;
  const page = await signedInAt(browser, server, list, { timezoneId: "Asia/Tokyo" });
  const preview = page.getByRole("region", { name: "Preview" });

  await follow(page, "New schedule");
  await page.getByLabel("Name").fill("<b>Tidy</b>");
  await page.getByLabel("Task").fill("Remove unused exports.");
  await page.getByLabel("Tracker").check();
  await page.getByText("The profile reviews the plan first").waitFor();
  expect(await page.getByLabel("Time zone").inputValue()).toBe("Asia/Tokyo");
  await press(page, "Weekdays");
  await preview.getByText("At 09:00, Monday through Friday").waitFor();
  await page.getByLabel("Cron expression").fill("30 2");
  expect(await preview.getByRole("alert").innerText()).toContain("it has 2 fields");
  await page.getByLabel("Cron expression").fill(LEAP_DAY);
  await page.getByLabel("Time zone").selectOption("Europe/Rome");
  await expect
    .poll(() => preview.locator("time").first().getAttribute("datetime"))
    .toMatch(/-02-29T01:30:00/);
  await press(page, "Add schedule");

  await page.waitForURL(list);
  expect(await page.getByRole("listitem").filter({ hasText: "<b>Tidy</b>" }).innerText()).toMatch(
    /At 02:30.*Europe\/Rome.*February 29.*reviews the plan first/s,
  );
  await follow(page, "Edit");
  await page.getByLabel("While its last pull request is open").selectOption("continue");
  await press(page, "Save");
  await page.getByRole("region", { name: "History" }).waitFor();
  expect((await server.api.get(list)).items).toMatchObject([
    { task: "Remove unused exports.", connectorIds: [connector.id], whileOpen: "continue" },
  ]);

  await press(page, "Delete <b>Tidy</b>");
  await press(page.getByRole("dialog"), "Delete");
  await page.getByText("No schedules yet").waitFor();
});

it("runs a schedule now, says why it will not run again, and leads from its history to the run", async () => {
  const server = await startWithForge();
  const { id } = await addSchedule(server);
  server.model.script(write("tidy.md"), finish());
  const page = await signedInAt(browser, server, `/projects/${server.projectId}/schedules`);

  await press(page, "Pause");
  await page.getByText("Not until someone resumes it").waitFor();
  await press(page, "Run now");
  await follow(page, "History");
  await page.getByRole("region", { name: "History" }).waitFor();
  const run = await server.api.ended((await server.api.get(`/schedules/${id}`)).lastFiring.run.id);
  await press(page, "Run now");
  expect(await page.getByRole("alert").innerText()).toContain("is still open");

  const firing = page.getByRole("list", { name: "History" }).getByRole("listitem").last();
  await expect.poll(() => firing.innerText()).toMatch(/Succeeded\s+#1\s+Started by hand/);
  await firing.getByRole("link").first().click();
  await page.waitForURL(`/runs/${run.id}`);
});

it("says in Italian that failures paused a schedule, and resumes it", async () => {
  const server = await startWithProject();
  const path = `/schedules/${(await addSchedule(server)).id}`;
  await server.api.patch(path, { baseBranch: "missing" });
  for (let tries = 0; tries < 3; tries++) await server.api.ended((await server.api.post(`${path}/run`)).id);
  const page = await signedInAt(browser, server, `/projects/${server.projectId}/schedules`, { locale: "it" });

  await page.getByText("Sospesa dopo 3 fallimenti di fila").waitFor();
  await press(page, "Riprendi");
  await expect.poll(() => page.getByText(/29 febbraio/).count()).toBe(3);
  expect((await server.api.get(path)).pausedBy).toBeUndefined();
});
