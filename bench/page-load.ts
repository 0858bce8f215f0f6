import type { Page } from "playwright-core";
import { figure, type Row } from "./report.ts";
import type { Bench } from "./rig/bench.ts";
import { inNewWindow, launchBrowser, scriptBytes, timeOpening } from "./rig/browser.ts";
import { openProject, playThrough } from "./rig/project.ts";

const LIMIT_KB = 350;

/** A view has loaded once an element that the selector finds holds the text. */
interface Visit {
  view: string;
  path: string;
  selector: string;
  text: string;
  locale?: string;
}

/** All the script that a first visit fetches until the network is quiet, the lazy parts included. */
export async function measure(bench: Bench): Promise<Row[]> {
  const project = await openProject(bench);
  const file = { path: "src/greeting.ts", content: 'export const greeting = "Hello";\n' };
  const play = project.model.play((step) => (step === 0 ? ["write_file", file] : undefined));
  const run = await playThrough(project, play);
  const browser = await launchBrowser();
  bench.defer(() => browser.close());

  const activity = { path: `/runs/${run.id}`, selector: "section .markdown", text: "Done." };
  const visits: Visit[] = [
    { view: "the run list", path: "/", selector: "a", text: run.title },
    { view: "a run's Activity", ...activity },
    { view: "a run's Activity in Italian", ...activity, locale: "it-IT" },
    {
      view: "a run's Changes",
      path: `/runs/${run.id}/changes`,
      selector: ".diff [data-token]",
      text: "Hello",
    },
  ];
  const rows: Row[] = [];
  for (const { view, path, selector, text, locale } of visits) {
    const load = async (page: Page): Promise<number> => {
      await timeOpening(page, path, selector, text);
      await page.waitForLoadState("networkidle");
      return scriptBytes(page);
    };
    const bytes = await inNewWindow(browser, project.server, load, locale);
    rows.push(figure(`First load of ${view}: script, as transferred`, bytes / 1000, "KB", LIMIT_KB));
  }
  return rows;
}
