import type { Browser } from "playwright-core";
import { Webhook } from "standardwebhooks";
import { afterAll, beforeAll, expect, it } from "vitest";
import { launchBrowser, signedInAt } from "../support/browser.ts";
import { follow, press } from "../support/controls.ts";
import { startWithFeedback } from "../support/feedback.ts";
import { startWithProject } from "../support/server.ts";
import { finish, write } from "../support/steps.ts";
import { SECRET_PATH, startReceiver } from "../support/webhook-receiver.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

it("shows a webhook's secret once, and signs tests with it until it is replaced", async () => {
  const server = await startWithProject();
  const receiver = await startReceiver();
  const page = await signedInAt(browser, server, `/projects/${server.projectId}/notifications`);
  const shownSecret = page.getByText(/^whsec_/);
  async function testSignedWith(secret: string) {
    await Promise.all([page.waitForResponse(/\/test$/), press(page, "Test")]);
    const { body = "", headers = {} } = receiver.requests.at(-1) ?? {};
    expect(new Webhook(secret).verify(body, headers)).toMatchObject({ type: "channel.test" });
  }

  await press(page, "New channel");
  await page.getByLabel("Kind").selectOption("Signed webhook");
  await page.getByLabel("Address").fill(receiver.url);
  await press(page, "Add channel");
  const first = await shownSecret.innerText();
  await testSignedWith(first);
  await page.reload();
  await page.getByText("Delivered").waitFor();
  expect(await shownSecret.count()).toBe(0);

  await press(page, "Edit Signed webhook");
  await page.getByRole("switch", { name: "Make a new signing secret" }).click();
  await press(page.getByRole("dialog"), "Save");
  expect(await shownSecret.innerText()).not.toBe(first);
  await testSignedWith(await shownSecret.innerText());
});

it("hides a Slack address, keeps it through a rename, and lists deliveries with their errors", async () => {
  const server = await startWithProject();
  const receiver = await startReceiver();
  const list = `/projects/${server.projectId}/channels`;
  const { id } = await server.api.post(list, { kind: "slack", url: receiver.url });
  server.model.script(write("gears.txt"), finish());
  const run = await server.run("Oil the gears");
  await expect.poll(() => receiver.requests).toHaveLength(1);
  for (let sent = 0; sent < 9; sent++) await server.api.post(`${list}/${id}/test`);
  const page = await signedInAt(browser, server, `/projects/${server.projectId}/notifications`);

  await press(page, "Edit Slack-compatible");
  await page.getByLabel("Name").fill("Team chat");
  await press(page.getByRole("dialog"), "Save");
  receiver.answers.push({ status: 404 });
  await press(page, "Test");
  await page.getByText("Failed", { exact: true }).waitFor();
  expect(receiver.requests.at(-1)?.path).toBe(SECRET_PATH);
  expect(await page.getByRole("region", { name: "Channels" }).innerText()).toMatch(/Team chat.*\b404\b/s);
  expect(await page.content()).not.toContain(SECRET_PATH);

  await press(page, "Recent deliveries");
  await press(page, "Show older");
  await follow(page, "Oil the gears");
  await page.waitForURL(`/runs/${run.id}`);
  await page.goBack();
  await press(page, "Delete Team chat");
  await press(page.getByRole("dialog"), "Delete");
  await page.getByText("No channels yet").waitFor();
});

it("opts in to pull request feedback, keeps a refused cap, and lists what is watched", async () => {
  const server = await startWithFeedback();
  const run = await server.openPullRequest();
  const page = await signedInAt(browser, server, `/projects/${server.projectId}/notifications`);
  const cap = page.getByLabel("Continuations for each pull request");

  await page.getByRole("switch", { name: "Watch pull requests" }).click();
  await page.getByRole("switch", { name: "Continue when CI fails" }).click();
  await cap.fill("21");
  await press(page, "Save");
  expect(await page.getByRole("alert").innerText()).toContain("20");
  expect(await cap.inputValue()).toBe("21");
  await cap.fill("5");
  await press(page, "Save");

  await page.getByText("Continuations: 0 of 5").waitFor();
  expect(await page.getByRole("link", { name: "#1" }).getAttribute("href")).toBe(run.pullRequest?.url);
  expect(await server.feedback.read()).toMatchObject({ enabled: true, failedCi: false, maxContinuations: 5 });
});
