import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { launchBrowser, signedInAt } from "../support/browser.ts";
import { button, region } from "../support/run-page.ts";
import { finish } from "../support/steps.ts";
import { resolve, startWithBranch } from "../support/update-branch.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

it("updates a branch that conflicts, shows only the resolution, and updates it again with no agent", async () => {
  const server = await startWithBranch();
  const { branch, clash, first, model, parents, repository, tip, update } = server;
  clash();
  repository.commit("main", { "brought.md": "From the base\n" });
  model.script(finish());
  const stale = await update(first, { instructions: "Look again" });
  const page = await signedInAt(browser, server, `/runs/${stale.id}`);
  await region(page, "Result").getByText("The work conflicts with main, in list.txt.").waitFor();

  model.script(...resolve(), finish("Kept both."));
  await button(page, "Update branch").click();
  await region(page, "Result").getByText("Kept both.").waitFor();
  await page.getByText(`Began to merge main into ${branch}`).waitFor();
  await button(page, "Update branch").waitFor();
  expect(await page.getByText("brought.md").count()).toBe(0);

  repository.commit("main", { "later.md": "Later\n" });
  await button(page, "Update branch").click();
  await page.getByText(`Merged main into ${branch}, with no conflict`).waitFor();
  await button(page, "Update branch").waitFor();
  expect(await page.getByText("nothing to publish").count()).toBe(0);
  expect(parents()[1]).toBe(tip("main"));
});
