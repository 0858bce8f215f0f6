import { readFile } from "node:fs/promises";
import type { Locator, Page } from "playwright-core";

export const press = (within: Page | Locator, name: string) =>
  within.getByRole("button", { name, exact: true }).click();

export const follow = (within: Page | Locator, name: string) =>
  within.getByRole("link", { name, exact: true }).click();

export const field = (page: Page, label: string) => page.getByLabel(label, { exact: true });

export async function save(page: Page) {
  await press(page, "Save");
  await page.getByText("Saved", { exact: true }).waitFor();
}

export const testResults = (page: Page) => page.getByRole("list", { name: "Test results" }).innerText();

/** Chooses a file under Import, and confirms. */
export async function importFile(page: Page, name: string, buffer: Buffer) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Import")]);
  await chooser.setFiles({ name, mimeType: "application/yaml", buffer });
  await press(page.getByRole("dialog"), "Import");
}

export async function exportedText(page: Page) {
  const [download] = await Promise.all([page.waitForEvent("download"), follow(page, "Export")]);
  return readFile(await download.path(), "utf8");
}
