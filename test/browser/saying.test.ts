import axe from "axe-core";
import type { Browser, Locator, Page } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { launchBrowser, signedInAt } from "../support/browser.ts";
import { watchChanges } from "../support/changes-page.ts";
import { fakeToken } from "../support/guard.ts";
import { call } from "../support/model-server/turns.ts";
import { addPerson } from "../support/people.ts";
import { button, findingsIn, PHONE, region, row } from "../support/run-page.ts";
import { edit, finish } from "../support/steps.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

const FIRST_EDIT = edit("src/app.ts", "const two = 2;", "console.log(two);");
const READ = call("list_files");

async function expectAccessible(page: Page) {
  await page.evaluate(axe.source);
  for (const theme of ["dark", "light"] as const) expect(await findingsIn(page, theme)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
}

/** Presses a key until the focus is there, which proves that the keyboard can reach it. */
async function reach(target: Locator, key = "Tab") {
  await target.waitFor();
  for (let presses = 0; !(await target.evaluate((each) => each === document.activeElement)); presses++) {
    if (presses > 60) throw new Error(`${key} never reaches ${target}.`);
    await target.page().keyboard.press(key);
  }
}

it("pauses, suggests a change to a range, and resumes, and says why a suggestion is not applied", async () => {
  const files = {
    "src/app.ts": `const one = 1;\nconst two = 2;\n\tthree();\nconst key = "${fakeToken()}";\n`,
  };
  const { page, diff, lineNumber, step } = await watchChanges(browser, [FIRST_EDIT, READ], { files });
  const editor = diff.getByRole("textbox", { name: "The lines, as they should be" });
  const suggest = () => diff.getByRole("radio", { name: "Suggest a change" }).check();
  await step();
  await button(page, "Pause").click();
  await page.getByText("Pausing after this step").waitFor();
  const told = step();
  await region(page, "Paused by Admin").waitFor();

  await lineNumber("line 4").click();
  await suggest();
  await diff.getByText("masked as a secret").waitFor();
  await button(diff, "Cancel").click();

  await lineNumber("line 2").click();
  await lineNumber("line 3").click({ modifiers: ["Shift"] });
  await suggest();
  expect(await editor.inputValue()).toBe("console.log(two);\n\tthree();");
  expect(await button(diff, "Send suggestion").isDisabled()).toBe(true);
  await editor.fill("log(two);\n\tthree(3);");
  await lineNumber("line 2").click();
  await page.reload();
  expect(await editor.inputValue()).toBe("log(two);\n\tthree(3);");
  await expectAccessible(page);
  await button(diff, "Send suggestion").click();
  await editor.waitFor({ state: "detached" });

  await lineNumber("line 2").click();
  await suggest();
  await editor.and(page.locator(":focus")).fill("");
  await button(diff, "Send suggestion").click();
  await button(page, "2 open comments").waitFor();
  await expectAccessible(page);
  await button(page, "Resume").click();

  expect((await told)?.latest).toContain("In their place:\n> log(two);\n> \tthree(3);");
  await diff.getByText("Applied in edit 2").waitFor();
  await diff.getByText("Not applied, so it goes to the agent as a comment. Its lines have changed").waitFor();
  await row(page, "Applied Admin's suggestion to src/app.ts").waitFor();
  await expectAccessible(page);
});

it("pauses, suggests, finds what is open, replies, and makes it last, by keyboard alone", async () => {
  const { page, diff, api, projectId, lineNumber, step } = await watchChanges(browser, [FIRST_EDIT, READ]);
  const { keyboard } = page;
  const press = async (target: Locator, key?: string) => {
    await reach(target, key);
    await keyboard.press("Enter");
  };
  await step();
  await press(button(page, "Pause"));
  const told = step();
  await region(page, "Paused by Admin").waitFor();
  await reach(lineNumber("line 1"));
  await press(lineNumber("line 2"), "ArrowDown");
  await keyboard.type("Use the logger.");
  await keyboard.press("Tab");
  await reach(diff.getByRole("radio", { name: "Suggest a change" }), "ArrowRight");
  await reach(diff.getByRole("textbox", { name: "The lines, as they should be" }));
  await keyboard.press("Control+a");
  await keyboard.type("log(two);");
  await keyboard.press("Control+Enter");

  await press(button(page, "1 open comment"), "Shift+Tab");
  await expectAccessible(page);
  await press(
    page.getByRole("dialog").getByRole("link", { name: /src.app.ts Line 2 · Admin.*Use the logger/ }),
  );
  await press(button(diff, "Reply"));
  await keyboard.type("Everywhere.");
  await press(button(diff, "Send to agent"));
  await diff.getByRole("list", { name: "Replies" }).getByText("Queued").waitFor();

  await press(button(diff, "Remember this"));
  await expectAccessible(page);
  await keyboard.press("Control+Enter");
  await button(diff, "Remembered").waitFor();
  expect((await api.get(`/projects/${projectId}/memories`)).items).toMatchObject([
    { kind: "convention", content: "Use the logger." },
  ]);

  await press(button(page, "Resume"), "Shift+Tab");
  expect((await told)?.latest).toContain("A person replied: Everywhere.");
  await press(diff.getByRole("link", { name: "Make it a rule" }));
  await press(button(page, "Add rule"));
  await expect
    .poll(async () => (await api.get(`/projects/${projectId}/rules`)).rules)
    .toMatchObject([
      { type: "pattern", files: ["*.ts"], forbid: ["console\\.log\\(two\\);"], message: "Use the logger." },
    ]);
});

it("keeps a suggestion and a reply for follow-up on a phone, in Italian, and offers each role what it may do", async () => {
  const server = await watchChanges(browser, [FIRST_EDIT, finish()]);
  const { api, runId, projectId, step } = server;
  await step();
  void step();
  await api.ended(runId);
  const editor = await addPerson(server, { projectId, role: "editor" });
  const page = await signedInAt(browser, editor, `/runs/${runId}/changes`, { ...PHONE, locale: "it-IT" });

  await button(page, "Commenta la riga 2").tap();
  await page.getByRole("radio", { name: "Suggerisci una modifica" }).tap();
  await page.getByRole("textbox", { name: "Le righe, come dovrebbero essere" }).fill("log(two);");
  await button(page, "Commenta la riga 3").tap();
  await button(page, "Annulla").nth(1).tap();
  await button(page, "Prosegui").tap();
  await page.getByRole("dialog").getByText("Un commento che hai iniziato non è tra questi").waitFor();
  await button(page.getByRole("dialog"), "Annulla").tap();
  await expectAccessible(page);
  await button(page, "Tieni per il seguito").tap();
  await button(page, "Rispondi").tap();
  await page.keyboard.type("Ovunque.");
  await expectAccessible(page);
  await button(page.getByRole("article"), "Tieni per il seguito").tap();
  await page.getByRole("list", { name: "Risposte" }).getByText("Per il seguito").waitFor();
  await button(page, "Ricordalo").waitFor();
  expect(await page.getByText("Fanne una regola").count()).toBe(0);
  await expectAccessible(page);
  await button(page, "1 commento aperto").tap();
  await page.getByRole("dialog").getByText("Modifica suggerita").waitFor();
  await expectAccessible(page);

  const watching = await signedInAt(
    browser,
    await addPerson(server, { projectId, role: "viewer" }),
    `/runs/${runId}/changes`,
  );
  await watching.getByRole("article").getByText("Ovunque.").waitFor();
  expect(await watching.getByRole("article").locator("button, textarea").count()).toBe(0);
});
