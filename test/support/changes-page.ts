import type { Browser, BrowserContextOptions } from "playwright-core";
import { signedInAt } from "./browser.ts";
import type { TestFile } from "./git.ts";
import { hold, type Turn } from "./model-server/turns.ts";
import { region } from "./run-page.ts";
import { startWithProject } from "./server.ts";

/** Lines that read "line 1", "line 2" and so on. */
export function numbered(count: number, word = "line"): string {
  return Array.from({ length: count }, (_line, index) => `${word} ${index + 1}\n`).join("");
}

/** The Changes view of a live run whose agent takes one of `turns` at each `step`, and then waits for ever. */
export async function watchChanges(
  browser: Browser,
  turns: Turn[],
  { files, window }: { files?: Record<string, TestFile>; window?: BrowserContextOptions } = {},
) {
  const server = await startWithProject({ files });
  const held = [...turns, {}].map(hold);
  server.model.script(...held);
  const run = await server.start();
  const page = await signedInAt(browser, server, `/runs/${run.id}/changes`, window);
  const diff = page.getByRole("region", { name: /^Diff of/ });
  return {
    ...server,
    runId: run.id,
    page,
    diff,
    list: page.getByRole("navigation", { name: "Changed files" }),
    box: diff.getByRole("textbox", { name: "Your comment" }),
    lineNumber: (name: string) => diff.getByRole("button", { name: `Comment on ${name}`, exact: true }),
    /** The lines on the page, or of one file, each with its sign. */
    lines: (path?: string) =>
      (path ? region(page, `Diff of ${path}`) : diff)
        .locator(".line")
        .evaluateAll((lines) =>
          lines.map(
            (line) => `${line.querySelector(".sign")?.textContent}${line.querySelector("code")?.textContent}`,
          ),
        ),
    /** Lets the agent take its next turn, and gives what the model is sent afterwards. */
    step() {
      held.shift()?.release();
      return held[0]?.arrived;
    },
  };
}
