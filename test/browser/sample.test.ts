import { join } from "node:path";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { launchBrowser, signedInPage } from "../support/browser.ts";
import { git } from "../support/git.ts";
import { region, row } from "../support/run-page.ts";
import { startRidealong } from "../support/server.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

// At the sample's own pace, doing only what the page and the script suggest.
it("takes a newcomer with no key from the first screen to a reviewed branch", async () => {
  const server = await startRidealong();
  const page = await signedInPage(browser, server);
  const press = (name: string) => page.getByRole("button", { name, exact: true }).click();
  const diff = page.getByRole("region", { name: /^Diff of/ });

  await press("Try the sample");
  await page.getByText("I am a script, not a model").waitFor();
  await press("Remove step 3");
  await press("Approve edited plan");
  await press("Two, the same as metres");
  await press("Pause");
  await region(page, "Paused by Admin").waitFor();
  await press("Resume");

  await page
    .getByRole("region", { name: "Question", exact: true })
    .getByText("Your turn to review")
    .waitFor();
  await page.getByText("Edit 1 was blocked").waitFor();
  await region(page, "Diff of src/core/units.js")
    .getByRole("button", { name: "Comment on line 1", exact: true })
    .click();
  await page.keyboard.type("Too coarse.");
  await press("Send to agent");
  await diff.getByText("Queued").waitFor();
  await press("Answer");
  await press("Go on");
  await diff.getByText("Addressed in edit 3").waitFor();

  await press("Review");
  await page.getByRole("region", { name: "Held write" }).getByText("gives heights in feet").waitFor();
  await press("Allow once");
  await page.getByRole("button", { name: "Run again" }).waitFor();

  await page.setViewportSize({ width: 1280, height: 4000 });
  await row(page, "Blocked a write to src/core/units.js").waitFor();
  expect(await row(page, "Could not write").count()).toBe(0);

  const { branch } = await server.api.ended((await server.api.get("/runs")).items[0].id);
  const repository = join(server.dataDir, "sample.git");
  expect(git(repository, "diff", "--name-only", "main", String(branch)).split("\n")).toEqual([
    "CHANGELOG.md",
    "README.md",
    "package-lock.json",
    "package.json",
    "src/api/routes.js",
    "src/core/units.js",
  ]);
  expect(git(repository, "show", `${branch}:src/core/units.js`)).toContain(
    "const FEET_PER_METRE = 3.28084;\nconst FEET_DECIMALS = 2;",
  );
  expect(server.model.requests).toEqual([]);
});
