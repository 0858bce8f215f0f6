import { createRequire } from "node:module";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { launchBrowser, signedInAt, signedInPage } from "../support/browser.ts";
import { follow, press } from "../support/controls.ts";
import { tempDir } from "../support/git.ts";
import { startMcpServer } from "../support/mcp-server.ts";
import { startRidealong } from "../support/server.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

it("adds a forge's connector, corrects its token, and marks its tools", async () => {
  const server = await startRidealong();
  const project = await server.api.post("/projects", { name: "Widgets" });
  const mcp = await startMcpServer({
    token: "the-right-token",
    tools: [
      { name: "get_issue", description: "<b>Reads</b> an issue.", annotations: { readOnlyHint: true } },
      { name: "search", inputSchema: { type: "object", properties: { $filter: { type: "string" } } } },
      { name: "add_comment" },
      { name: "push_files" },
      { name: "broken", inputSchema: { type: "object", properties: { a: { $ref: "elsewhere.json" } } } },
    ],
  });
  const page = await signedInPage(browser, server);
  const tool = (name: string) => page.getByRole("listitem").filter({ hasText: name }).innerText();

  await follow(page, "Connectors");
  await follow(page, "New connector");
  await page.getByLabel("Name").fill("Tracker");
  await page.getByLabel("URL").fill(mcp.url);
  await page.getByLabel("Forge").selectOption("Gitea or Forgejo");
  await page.getByLabel("Git address").fill("nowhere");
  await page.getByLabel("Token").fill("a-wrong-token");
  await page.getByRole("switch", { name: "Trusted" }).click();
  await page.getByLabel("Widgets").check();
  await press(page, "Add connector");
  expect(await page.getByRole("alert").innerText()).toContain("must be the forge's address");
  await page.getByLabel("Git address").fill(new URL(mcp.url).origin);
  await press(page, "Add connector");

  await press(page, "Test");
  expect(await page.getByRole("alert").innerText()).toContain("token");
  await page.getByLabel("Token").fill("the-right-token");
  await press(page, "Save");
  await page.getByRole("alert").waitFor({ state: "detached" });
  await press(page, "Test");
  expect(await tool("get_issue")).toMatch(/^get_issue\s+Read, on its own word\s+<b>Reads<\/b>/);
  expect(await tool("search")).toMatch(/Write\s+Refused\s+Adapted.*\$filter/s);
  expect(await tool("add_comment")).toContain("refused unless you allow them");
  expect(await tool("broken")).toContain("Dropped, because");

  for (const mark of ["Read-only: search", "Allow: add_comment", "Allow: push_files"]) {
    await page.getByLabel(mark).check();
  }
  await press(page, "Save marks");
  await expect.poll(() => tool("search")).toMatch(/^search\s+Read\s+Adapted/);
  expect(await tool("add_comment")).not.toContain("Refused");
  expect(await tool("push_files")).toContain("however it is marked");
  expect((await server.api.get("/connectors")).items).toMatchObject([
    {
      readOnlyTools: ["search"],
      allowedTools: ["add_comment", "push_files"],
      hasToken: true,
      projectIds: [project.id],
    },
  ]);
  expect(mcp.calls).toEqual([]);
});

it("gives a test's failure, and what became of each tool, in Italian", async () => {
  const server = await startRidealong();
  const { url } = await startMcpServer({
    token: "the-right-token",
    tools: [
      { name: "search", inputSchema: { type: "object", properties: { $filter: { type: "string" } } } },
      { name: "broken", inputSchema: { type: "object", properties: { a: { $ref: "elsewhere.json" } } } },
    ],
  });
  const { id } = await server.api.post("/connectors", { name: "Tracker", url });
  const page = await signedInAt(browser, server, `/connectors/${id}`, { locale: "it-IT" });

  await press(page, "Verifica");
  expect(await page.getByRole("alert").innerText()).toContain(
    "Impossibile connettersi. Il server richiede un token.",
  );
  await server.api.patch(`/connectors/${id}`, { token: "the-right-token" });
  await press(page, "Verifica");
  await page.getByText("lo accetti: l'argomento $filter è offerto come").waitFor();
  await page.getByText("Scartato, perché il suo schema di input fa riferimento a elsewhere.json").waitFor();
});

it("adds a program, keeps the variables that are left alone, and deletes it", async () => {
  const server = await startRidealong();
  const program = createRequire(import.meta.url).resolve(
    "@modelcontextprotocol/server-filesystem/dist/index.js",
  );
  const page = await signedInAt(browser, server, "/connectors/new");

  await page.getByLabel("Name").fill("Files");
  await page.getByLabel("Transport").selectOption("stdio");
  await page.getByLabel("Command").fill(process.execPath);
  await page.getByLabel("Arguments").fill(`${program}\n${tempDir()}\n`);
  for (const name of ["KEPT", "REMOVED"]) {
    await press(page, "Add variable");
    await page.getByLabel("Variable name").last().fill(name);
    await page.getByLabel(`Value of ${name}`).fill("a-secret-value");
  }
  await press(page, "Add connector");
  await press(page, "Test");
  await page.getByLabel("Read-only: read_text_file").waitFor();
  expect(await page.getByLabel("Allow:").count()).toBe(0);
  expect(await page.getByLabel("Value of KEPT").inputValue()).toBe("");

  await press(page, "Remove REMOVED");
  await press(page, "Save");
  await page.getByText("Saved", { exact: true }).waitFor();
  expect((await server.api.get("/connectors")).items).toMatchObject([{ envNames: ["KEPT"] }]);

  await press(page, "Delete Files");
  await press(page.getByRole("dialog"), "Delete");
  await page.getByText("No connectors yet").waitFor();
});

it("is reached through More on a phone", async () => {
  const viewport = { width: 390, height: 800 };
  const page = await signedInPage(browser, await startRidealong(), { viewport, hasTouch: true });
  await press(page, "More");
  await page.getByRole("menuitem", { name: "Connectors" }).tap();
  await expect.poll(() => page.getByRole("heading", { level: 1 }).innerText()).toBe("Connectors");
});
