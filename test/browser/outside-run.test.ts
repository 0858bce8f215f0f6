import { afterAll, expect, it } from "vitest";
import { launchBrowser } from "../support/browser.ts";
import { hold, say } from "../support/model-server/turns.ts";
import { addMadeUpAgent } from "../support/outside-agents.ts";
import { button, openRun, region, row } from "../support/run-page.ts";
import { startWithProject } from "../support/server.ts";

const browser = await launchBrowser();
afterAll(() => browser.close());

it("tells an outside agent's words, calls and commands apart, and shows a run that is queued behind it", async () => {
  const ready = await startWithProject({ env: { RIDEALONG_MAX_AGENTS: "1" } });
  const { api, model } = ready;
  const { agentId } = await addMadeUpAgent(api, async ({ sh, ask, say, tool, update }) => {
    const announce = (kind, facts) =>
      update({ sessionUpdate: "tool_call", toolCallId: kind, kind, title: "Own title", ...facts });
    say("First the memory.");
    await tool("recall", { query: "guides" });
    say("Then the files.");
    announce("read", { status: "completed", locations: [{ path: "/etc/hosts" }], rawOutput: "localhost" });
    announce("search", { status: "completed", rawInput: { pattern: "widget" } });
    sh("echo Guide. >guide.md");
    announce("execute", { status: "in_progress", rawInput: { command: "make build" } });
    await ask("First.");
    await ask("Second.");
    say("Meanwhile, I think. ");
    await new Promise((resolve) => setTimeout(resolve, 60_000));
  });
  const profileId = await ready.createProfile({ name: "Ours", agentId });
  const reply = hold(say("Fine."));
  model.script(say("Fine."), reply);
  const { id } = await ready.start("Write the guide", { profileId });
  const page = await openRun(browser, ready, id);
  await row(page, "Created guide.md").waitFor();
  reply.release();

  const activity = region(page, "Activity");
  await activity.getByText("Meanwhile, I think.").waitFor();
  expect(await activity.innerText()).toMatch(
    /First the memory\..*guides.*Then the files\..*Read \/etc\/hosts.*Searched for widget.*make build/s,
  );
  expect(await row(page, "make build").innerText()).not.toContain("Meanwhile");
  expect(await button(row(page, "Created guide.md"), "Show the raw call").count()).toBe(0);
  await row(page, "/etc/hosts").hover();
  await button(row(page, "/etc/hosts"), "Show the raw call").click();
  await page.getByRole("dialog").getByText("localhost").waitFor();

  await page.goto(`/runs/${(await ready.start("Another", { profileId })).id}`);
  await row(page, "Queued").waitFor();
  expect(await activity.innerText()).not.toContain("Working");
});
