import { expect, it, onTestFinished } from "vitest";
import { launchBrowser } from "../support/browser.ts";
import { button, openRun, region, row, stopRun } from "../support/run-page.ts";
import { startWithProject } from "../support/server.ts";
import { finish, propose, shell } from "../support/steps.ts";

it("shows commands with their output as it comes, and lets an admin allow a host that one was refused", async () => {
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const server = await startWithProject();
  const endless = "while true; do echo '<b>still</b>' going; sleep 0.2; done";
  server.model.script(
    shell("sed -i s/const/let/ app.ts\nln -s app.ts link.ts", { folder: "src" }),
    shell("curl -fsS http://packages.invalid/"),
    shell(endless),
  );
  const page = await openRun(browser, server, (await server.start()).id);

  await expect
    .poll(() => region(page, `Output of ${endless}`).innerText(), { timeout: 30_000 })
    .toContain("<b>still</b> going\n<b>still</b> going");
  expect(await row(page, "Command in src").innerText()).toMatch(
    /sed -i.*Its change to src\/link\.ts was left out/s,
  );
  await button(page, "Allow packages.invalid").click();
  await page.getByText("Allowed", { exact: true }).waitFor();
  const { allowedHosts } = await server.api.get(`/projects/${server.projectId}/sandbox`);
  expect(allowedHosts).toEqual(["packages.invalid"]);

  await stopRun(page);
  await row(page, "while true").getByText("Interrupted").waitFor();
  await page.getByRole("link", { name: "src/app.ts" }).first().click();
  await page.getByText("Made by the command “sed -i").waitFor();
});

it("takes one decision on a codemod of 300 files, and keeps the feed short", async () => {
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const files = Object.fromEntries(Array.from({ length: 300 }, (_, n) => [`src/${n}.js`, `var n = ${n};\n`]));
  const { api, model, start, ...server } = await startWithProject({ files, profile: { reviewPlan: true } });
  const plan = propose({ summary: "Change it.", steps: [{ title: "Do it", paths: ["src/0.js"] }] });
  model.script(plan, shell("sed -i s/var/const/ src/*.js"), finish());
  const { id } = await start();
  await api.waiting(id);
  await api.post(`/runs/${id}/plan/approve`, { revision: 1 });
  const page = await openRun(browser, { api, ...server }, id);

  await page.getByText("Made by the command “sed -i s/var/const/ src/*.js”.").waitFor();
  await page.getByText("and 294 more").waitFor();
  await button(page, "Allow once").click();

  expect((await api.ended(id)).changes.files).toBe(300);
  await page.getByText("Changed 295 more files").waitFor();
});
