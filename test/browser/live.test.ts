import type { Browser, Page, Route, WebSocketRoute } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { launchBrowser, signedInPage } from "../support/browser.ts";
import { git } from "../support/git.ts";
import { call, calls, hold, say, type Turn } from "../support/model-server/turns.ts";
import { button, region, row, stopRun } from "../support/run-page.ts";
import { startWithProject } from "../support/server.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

const SOCKET = /\/socket\?/;
const TALL = { viewport: { width: 1280, height: 2400 } };

const range = (from: number, to: number) => Array.from({ length: to - from + 1 }, (_, index) => from + index);
const writes = (from: number, to: number): Turn =>
  calls(
    ...range(from, to).map((n): [string, object] => ["write_file", { path: `${n}.md`, content: "Hi\n" }]),
  );

const feed = (page: Page) => region(page, "Activity");
const filesShown = async (page: Page) =>
  (await feed(page).getByRole("link", { name: /\.md$/ }).allInnerTexts()).map((name) =>
    Number.parseInt(name, 10),
  );

async function startRun(turns: Turn[], window = {}, settings = {}) {
  const server = await startWithProject(settings);
  server.model.script(...turns);
  const { id } = await server.start();
  return { ...server, id, page: await signedInPage(browser, server, window) };
}

it("shows every event once and in order, across a disconnect and a restart", async () => {
  const missed = hold(writes(11, 20));
  const turns = [
    writes(1, 10),
    missed,
    call("ask_human", { question: "More?" }),
    writes(21, 30),
    say("Done."),
  ];
  const { page, id, api, restart } = await startRun(turns, TALL);
  let connected = true;
  const sockets: WebSocketRoute[] = [];
  await page.route("**/events?*", (route) => (connected ? route.continue() : route.abort()));
  await page.routeWebSocket(SOCKET, (socket) =>
    connected ? sockets.push(socket.connectToServer()) : socket.close(),
  );
  // The question asks for this script just as the server restarts, so it may well not come.
  await page.route("**/RenderedMarkdown-*.js", (route) => route.abort());
  await page.goto(`/runs/${id}`);
  await expect.poll(() => filesShown(page)).toEqual(range(1, 10));
  await expect.poll(() => sockets.length).toBe(1);

  connected = false;
  await sockets[0]?.close();
  await page.getByText("Reconnecting…").waitFor();
  missed.release();
  await api.waiting(id);
  await restart();
  expect(await filesShown(page)).toEqual(range(1, 10));

  connected = true;
  await page.getByLabel("Your answer").fill("Yes");
  await restart(() => page.getByText("Reconnecting…").waitFor());
  await page.getByText("Reconnecting…").waitFor({ state: "detached" });
  await button(page, "Send answer").click();
  await page.getByRole("region", { name: "Result" }).waitFor();
  expect(await filesShown(page)).toEqual(range(1, 30));
});

it.each([
  ["refused", (socket: WebSocketRoute) => socket.close()],
  ["opened but never delivers", () => {}],
])("polls when the socket is %s", async (_how, block) => {
  const later = hold(writes(3, 5));
  const { page, id } = await startRun([writes(1, 2), later, say("Done.")]);
  await page.routeWebSocket(SOCKET, block);
  await page.goto(`/runs/${id}`);
  await expect.poll(() => filesShown(page)).toEqual([1, 2]);

  later.release();
  await page.getByRole("region", { name: "Result" }).waitFor();
  expect(await filesShown(page)).toEqual(range(1, 5));
  expect(await page.getByText("Reconnecting…").count()).toBe(0);
});

it("works in eight tabs, and a plan approved in the last reaches them all", async () => {
  const plan = call("propose_plan", { summary: "Add a file.", steps: [{ title: "Write it" }] });
  const { page, id } = await startRun(
    [plan, writes(1, 1), call("report_outcome", { summary: "Done." })],
    {},
    { profile: { reviewPlan: true } },
  );
  const tabs: Page[] = [];
  let last = page;
  while (tabs.length < 8) {
    last = await page.context().newPage();
    await last.goto(`/runs/${id}`);
    await button(last, "Approve plan").waitFor();
    tabs.push(last);
  }

  await button(last, "Approve plan").click();
  for (const tab of tabs) await expect.poll(() => tab.title()).toMatch(/^Succeeded/);
});

it("streams a reply as text, shows it once, and leads to raw calls and writes", async () => {
  const first = hold(call("read_file", { path: "README.md" }));
  const streamed = hold({ ...writes(1, 1), text: "Adding <img src=x> a **file**" });
  const { page, id } = await startRun([first, streamed, say("Done.")]);
  const opening = page.waitForEvent("websocket").then((socket) => socket.waitForEvent("framereceived"));
  await page.goto(`/runs/${id}`);
  await opening;

  first.release();
  await page.getByText("Adding <img src=x> a file").waitFor();
  streamed.release();
  await page.getByRole("region", { name: "Result" }).waitFor();
  expect(await page.getByText("Adding <img src=x> a file").count()).toBe(1);

  await row(page, "Read README.md").getByRole("button", { name: "Show the raw call" }).click();
  await page.getByRole("dialog").getByText("Makes widgets.").waitFor();
  await page.keyboard.press("Escape");
  await row(page, "Created 1.md +1").getByRole("link").click();
  await page.waitForURL(/changes\?file=1\.md/);
});

it("opens a long run on its latest rows, keeps few in the page, and never moves the reader", async () => {
  const [second, third] = [hold(writes(301, 305)), hold(writes(306, 310))];
  const { page, id } = await startRun([writes(1, 300), second, third, hold(say("Done."))]);
  const earlier: Route[] = [];
  await page.route("**/events?after=0&*", (route) => earlier.push(route));
  await second.arrived;
  const snapshot = page.waitForResponse("**/snapshot");
  await page.goto(`/runs/${id}`);
  await row(page, "300.md").waitFor();
  expect((await snapshot).headers()["content-encoding"]).toBe("gzip");
  expect(await feed(page).getByRole("listitem").count()).toBeLessThan(50);

  await feed(page).hover();
  await page.mouse.wheel(0, -1_000);
  await button(page, "Jump to latest").waitFor();
  await row(page, "300.md").waitFor({ state: "detached" });
  const reading = row(page, "Created 260.md");
  const place = await reading.boundingBox();
  const rowCount = async () => Number(await reading.getAttribute("aria-setsize"));
  expect(await rowCount()).toBeLessThan(300);
  await expect.poll(() => earlier.length).toBe(1);
  await earlier[0]?.continue();
  await expect.poll(rowCount).toBeGreaterThan(300);
  expect(await reading.boundingBox()).toEqual(place);
  const loaded = await rowCount();
  second.release();
  await expect.poll(rowCount).toBe(loaded + 5);
  expect(await reading.boundingBox()).toEqual(place);

  await feed(page).press("Home");
  await row(page, "Created 1.md").waitFor();
  await button(page, "Jump to latest").click();
  third.release();
  await row(page, "310.md").waitFor();
  await expect
    .poll(() => feed(page).evaluate((view) => view.scrollHeight - view.clientHeight - view.scrollTop))
    .toBeLessThan(2);
});

it("says what became of each steering message, and publishes a cancelled run on request", async () => {
  const [first, second] = [hold(writes(1, 1)), hold(say("Done."))];
  const { page, id, repository } = await startRun([first, second]);
  await page.goto(`/runs/${id}`);
  await first.arrived;

  await page.getByLabel("Steer the agent").fill("Keep it short");
  await page.keyboard.press("Control+Enter");
  await row(page, "Keep it short").getByText("Queued").waitFor();
  first.release();
  expect((await second.arrived).latest).toContain("Keep it short");
  await row(page, "Keep it short").getByText("Delivered", { exact: true }).waitFor();

  await page.getByLabel("Steer the agent").fill("And friendly");
  await button(page, "Send").click();
  await row(page, "And friendly").waitFor();
  await stopRun(page);
  await row(page, "And friendly").getByText("Not delivered").waitFor();

  const patch = await region(page, "Result")
    .getByRole("link", { name: "Download patch" })
    .getAttribute("href");
  expect(await (await page.request.get(`${patch}`)).text()).toContain("+Hi");

  const branch = `ridealong/agent-${id.slice(0, 8)}`;
  await button(page, "Publish as draft").click();
  await page.getByRole("region", { name: "Result" }).getByText(branch).waitFor();
  expect(repository.read(branch, "1.md")).toBe("Hi\n");
});

it("offers to publish work that was carried over to a run whose plan was never approved", async () => {
  const stuck = hold(say("Done."));
  const { page, id, api, repository, createProfile } = await startRun([writes(1, 1), stuck, say("Shall I?")]);
  await stuck.arrived;
  await api.post(`/runs/${id}/cancel`);
  const next = await api.post(`/runs/${id}/continue`, {
    instructions: "Go on",
    profileId: await createProfile({ reviewPlan: true }),
  });
  await page.goto(`/runs/${next.id}`);

  await page.getByText("Nothing was pushed, because no plan was approved").waitFor();
  await button(page, "Publish").click();

  const branch = `ridealong/agent-${next.id.slice(0, 8)}`;
  await page.getByRole("region", { name: "Result" }).getByText(branch).waitFor();
  expect(repository.read(branch, "1.md")).toBe("Hi\n");
});

it("continues with the notes as edited, and links the two runs", async () => {
  const next = hold(say("Done."));
  const { page, id, api, repository, profileId, createProfile } = await startRun([
    writes(1, 1),
    say("Done."),
    next,
  ]);
  const { branch = "" } = await api.ended(id);
  git(repository.path, "branch", "-D", branch);
  const other = await createProfile({ name: "Zealous" });
  const writeId = (await api.changes(id))[0]?.writes[0]?.id;
  await api.post(`/runs/${id}/comments`, { writeId, side: "new", line: 1, body: "Say hello" });
  await page.goto(`/runs/${id}`);

  await button(page, "Continue").click();
  await expect.poll(() => page.getByLabel("Instructions").inputValue()).toBe("- 1.md:1 — Say hello");
  const profile = page.getByRole("dialog").getByLabel("Profile");
  await expect.poll(() => profile.inputValue()).toBe(profileId);
  await profile.selectOption(other);
  await page.getByLabel("Instructions").fill("- 1.md:1 — Say hello warmly");
  await page.keyboard.press("Control+Enter");
  expect((await next.arrived).text).toContain("- 1.md:1 — Say hello warmly");
  await row(page, `The branch ${branch} is gone`).locator("p.text-amber").waitFor();
  expect(await button(page, "Continue").count()).toBe(0);

  next.release();
  await button(page, "Run again").click();
  await expect.poll(() => profile.inputValue()).toBe(other);
  expect(await page.getByLabel("Task").inputValue()).toBe("- 1.md:1 — Say hello warmly");
  await page.keyboard.press("Escape");

  await page.getByText("Continues run").getByRole("link").click();
  await page.getByText("Continued in").first().waitFor();
  expect(await api.comments(id)).toMatchObject([{ status: "delivered", continuedIn: expect.any(String) }]);
});
