import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { launchBrowser, openWindow, signedInAt, signedInPage } from "../support/browser.ts";
import { field } from "../support/controls.ts";
import { call } from "../support/model-server/turns.ts";
import { addPerson } from "../support/people.ts";
import { startWithProject } from "../support/server.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).first().click();
const alerts = (page: Page) =>
  expect.poll(async () => (await page.getByRole("alert").allInnerTexts()).join("\n"));

async function save(page: Page) {
  await press(page, "Save");
  await page.getByRole("status").getByText("Saved").waitFor();
}

async function twoAdmins() {
  const server = await startWithProject();
  const email = "grace@example.com";
  const first = await signedInPage(browser, server);
  const { link } = await server.api.post("/users", { name: "Grace", email, isAdmin: true });
  const second = await openWindow(browser, link.url);
  await second.getByLabel("New password").fill("a long enough password");
  await second.keyboard.press("Enter");
  await second.getByRole("navigation", { name: "Main" }).waitFor();
  return { server, first, second };
}

it("keeps both of two admins' edits to one profile, and stops the one who would undo the other's", async () => {
  const { server, first, second } = await twoAdmins();
  const path = `/profiles/${server.profileId}`;
  for (const page of [first, second]) await page.goto(path);
  await field(second, "Instructions").fill("Be brief.");
  await first.getByRole("switch").first().click();
  await save(first);
  const sent = second.waitForRequest((request) => request.method() === "PATCH");
  await save(second);
  expect((await sent).postDataJSON()).toEqual({ instructions: "Be brief." });
  expect(await server.api.get(path)).toMatchObject({ reviewPlan: true, instructions: "Be brief." });
  expect(await second.getByRole("switch").first().isChecked()).toBe(true);

  const limit = "Time limit (minutes)";
  await field(second, limit).fill("45");
  await field(first, limit).fill("20");
  await save(first);
  await press(second, "Save");
  await alerts(second).toContain(`${limit}: someone has changed it to “20”`);
  expect(await field(second, limit).inputValue()).toBe("45");
  expect(await server.api.get(path)).toMatchObject({ timeLimitSeconds: 1_200 });

  // This time the other's save falls between the form's look at the profile and its write.
  await second.route(
    `**/api/v1${path}`,
    async (route) => {
      const response = await route.fetch();
      await server.api.patch(path, { timeLimitSeconds: 1_500 });
      await route.fulfill({ response });
    },
    { times: 1 },
  );
  await press(second, "Save");
  await alerts(second).toContain("someone has changed it to “25”");
  await save(second);
  expect(await server.api.get(path)).toMatchObject({ timeLimitSeconds: 2_700 });

  await field(first, limit).fill("10");
  await press(first, "Save");
  await press(first, "Use their version");
  expect(await field(first, limit).inputValue()).toBe("45");
});

it("does not send a key to an address that another admin has put meanwhile, nor undo their set-up command", async () => {
  const { server, first, second } = await twoAdmins();
  const { providerId } = await server.api.get(`/profiles/${server.profileId}`);
  const path = `/providers/${providerId}`;
  for (const page of [first, second]) await page.goto(path);
  await field(second, "API key").fill("for-the-old-address");
  await field(first, "Base URL").fill(`${server.model.baseUrl}/other`);
  await press(first, "Save");
  const question = first.getByRole("dialog", { name: "Save this change?" });
  await question.getByRole("link", { name: "Default" }).waitFor();
  await question.getByRole("button", { name: "Save" }).click();
  await first.getByText("Saved", { exact: true }).waitFor();
  await press(second, "Save");
  await alerts(second).toMatch(/Base URL: someone has changed it to “.*\/other”/);
  expect(await server.api.get(path)).toMatchObject({ hasKey: false });

  const checks = `/projects/${server.projectId}/checks`;
  for (const [page, command] of [
    [first, "make deps"],
    [second, "npm ci"],
  ] as const) {
    await page.goto(checks);
    await page.getByPlaceholder("npm ci").fill(command);
  }
  await save(first);
  await press(second, "Save");
  await alerts(second).toContain("someone has changed it to “make deps”");
  expect(await server.api.get(checks)).toMatchObject({ setup: "make deps" });
});

it("names the live run before it takes away a key, or changes a program in a way that drops its variables", async () => {
  const server = await startWithProject({ profile: { startGate: "always" } });
  const { api } = server;
  const program = { name: "Notes", command: "bridge", args: ["https://a.test"], env: { KEY: "secret" } };
  const connector = await api.post("/connectors", program);
  await server.start("Paint it", { connectorIds: [connector.id] });
  const page = await signedInPage(browser, server);
  const question = page.getByRole("dialog", { name: "Save this change?" });
  async function expectToAsk(path: string, edit: () => Promise<void>, after: object) {
    await page.goto(path);
    const before = await api.get(path);
    await edit();
    await press(page, "Save");
    await question.getByRole("link", { name: "Paint it" }).waitFor();
    expect(await api.get(path)).toEqual(before);
    await question.getByRole("button", { name: "Save" }).click();
    await page.getByText("Saved", { exact: true }).waitFor();
    expect(await api.get(path)).toMatchObject(after);
  }

  const { providerId } = await api.get(`/profiles/${server.profileId}`);
  await expectToAsk(`/providers/${providerId}`, () => press(page, "Remove"), { hasKey: false });
  const moveServer = () => field(page, "Arguments").fill("https://b.test");
  await expectToAsk(`/connectors/${connector.id}`, moveServer, { envNames: [] });

  await press(page, "Add variable");
  await field(page, "Variable name").fill("KEY");
  await field(page, "Value of KEY").fill("meant for bridge");
  await api.patch(`/connectors/${connector.id}`, { command: "another" });
  await press(page, "Save");
  await question.getByRole("button", { name: "Save" }).click();
  await alerts(page).toContain("someone has changed it to “another”");
  expect((await api.get(`/connectors/${connector.id}`)).envNames).toEqual([]);

  const agent = await api.post("/agents", { name: "Own", kind: "custom", command: "/bin/true" });
  await api.patch(`/profiles/${server.profileId}`, { agentId: agent.id });
  await page.goto(`/agents/${agent.id}`);
  await field(page, "Command").fill("/bin/false");
  await press(page, "Save");
  await question.getByRole("link", { name: "Default" }).waitFor();
});

it("puts a refusal beside its field, in the field's words, units and language", async () => {
  const server = await startWithProject();
  const page = await signedInAt(browser, server, `/profiles/${server.profileId}`, { locale: "it-IT" });
  const limit = page.locator("[name=timeLimitMinutes]");
  await limit.fill("20000");
  await press(page, "Salva");
  await alerts(page).toMatch(/^[^:]+\(minuti\): [^\n]*10\.080/);
  expect(await limit.getAttribute("aria-invalid")).toBe("true");

  const english = await signedInAt(browser, server, `/projects/${server.projectId}/rules?add=protected_path`);
  await field(english, "Name").fill("Migrations");
  await field(english, "Files").fill("db/**\n!db/seeds");
  await press(english, "Add rule");
  await alerts(english).toMatch(/^Files: entry 2: /);
  expect(await english.locator("main").innerText()).not.toContain("rules.0");

  await server.api.patch(`/profiles/${server.profileId}`, { reviewPlan: true });
  server.model.script(
    call("propose_plan", { summary: "Two steps.", steps: [{ title: "Read" }, { title: "Write" }] }),
  );
  await english.goto(`/runs/${(await server.api.waiting((await server.start()).id)).id}`);
  await field(english, "Title of step 2").fill("long ".repeat(70));
  await press(english, "Approve edited plan");
  await alerts(english).toMatch(/^Title of step 2: is over the limit of 300 characters/);
});

it("asks before typed text or the way back in is lost, and invites once on a double-click", async () => {
  const server = await startWithProject();
  const page = await signedInPage(browser, server);
  const question = page.getByRole("dialog", { name: "Discard your changes?" });
  await page.goto(`/projects/${server.projectId}`);
  await field(page, "Project name").fill("Gadgets");
  await page.getByRole("link", { name: "Memory" }).click();
  await question.getByRole("button", { name: "Cancel" }).click();
  expect(await field(page, "Project name").inputValue()).toBe("Gadgets");
  await page.getByRole("link", { name: "Memory" }).click();
  await press(page, "Discard");
  await page.waitForURL("**/memory");

  await page.goto("/people");
  await page.getByRole("button", { name: "Invite" }).click();
  await field(page, "Name").fill("Grace");
  await page.keyboard.press("Escape");
  await question.getByRole("button", { name: "Cancel" }).click();
  await field(page, "Email").fill("grace@example.com");
  await page.getByRole("button", { name: "Create invitation" }).dblclick();
  await page.getByRole("dialog").getByRole("button", { name: "Copy" }).waitFor();
  expect((await server.api.get("/users")).items).toHaveLength(2);

  await page.goto("/account");
  await press(page, "Sign out");
  await page.getByRole("dialog", { name: "Sign out with no password?" }).waitFor();
});

it("keeps what was typed when someone else deletes the thing, until the person leaves it", async () => {
  const server = await startWithProject();
  const { api, projectId, profileId } = server;
  const project = `/projects/${projectId}`;
  const timing = { cron: "0 3 1 1 *", timeZone: "UTC" };
  const schedule = await api.post(`${project}/schedules`, {
    name: "Tidy",
    task: "Tidy",
    profileId,
    ...timing,
  });
  const person = await addPerson(server, { name: "Grace" });
  const profile = `/profiles/${await server.createProfile({ name: "Spare" })}`;
  const page = await signedInAt(browser, server, profile);
  async function expectToKeep(label: string, deleted: string) {
    await field(page, label).fill("Half a thought");
    await api.delete(deleted);
    await press(page, "Save");
    await alerts(page).toBe("Nothing was saved: this has been deleted, or you no longer have access to it.");
    expect(await field(page, label).inputValue()).toBe("Half a thought");
  }

  await expectToKeep("Instructions", profile);
  await field(page, "Instructions").fill("");
  await page.getByText("Nothing is here").waitFor();

  await page.goto("/people");
  await press(page, "Manage Grace");
  await page.getByRole("menuitem", { name: "Edit" }).click();
  await expectToKeep("Name", `/users/${person.id}`);

  await page.goto(`${project}/schedules/${schedule.id}/edit`);
  await expectToKeep("Task", project);
  // The project's page, around the schedule's, stays too once it has learnt that the project is gone.
  await page.waitForResponse("**/api/v1/projects");
  await page.getByRole("link", { name: "Memory" }).click();
  await press(page, "Discard");
  await page.getByText("Nothing is here").waitFor();
});

it("shows what is stored, and not what they typed, to an owner who is demoted while editing", async () => {
  const server = await startWithProject();
  const { api, projectId } = server;
  const owner = await addPerson(server, { name: "Grace", projectId, role: "owner" });
  const page = await signedInAt(browser, owner, `/projects/${projectId}`);
  await field(page, "Project name").fill("Gadgets");
  await api.patch(`/projects/${projectId}/members/${owner.id}`, { role: "editor" });
  await press(page, "Save");
  await page.getByRole("note").waitFor();
  expect(await field(page, "Project name").inputValue()).toBe("Widgets");
});
