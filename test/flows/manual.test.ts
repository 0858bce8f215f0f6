import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

const read = (path: string) => readFileSync(join(ROOT, path), "utf8");
const prose = (page: string) => read(page).replace(/^ *```.*?^ *```/gms, "");
const found = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map(([, match = ""]) => match);

function filesIn(folder: string, ending: RegExp): string[] {
  return readdirSync(join(ROOT, folder), { recursive: folder !== ".", encoding: "utf8" })
    .map((name) => join(folder, name))
    .filter((path) => ending.test(path));
}

/** Whether the file is there, with the heading that a forge would give this anchor. */
function exists(target: string): boolean {
  const [path = "", anchor] = target.split("#");
  if (!existsSync(join(ROOT, path))) return false;
  const anchorOf = (heading: string) => heading.replace(/[^\w -]/g, "").replaceAll(" ", "-");
  return !anchor || found(prose(path).toLowerCase(), /^#+ (.+)/gm).some((text) => anchorOf(text) === anchor);
}

const PAGES = [...filesIn(".", /\.md$/), ...filesIn("docs", /\.md$/)];

function linksOf(page: string): string[] {
  return found(prose(page).replace(/`[^`\n]*`/g, ""), /\]\((?!\w+:)([^)]+)\)/g).map((link) =>
    link.startsWith("#") ? page + link : join(dirname(page), link),
  );
}

it("has a file and a heading for every link, and a link in the README for every page", () => {
  const links = PAGES.flatMap((page) => linksOf(page).map((target) => ({ page, target })));

  expect(links.filter(({ target }) => !exists(target))).toEqual([]);
  expect(linksOf("README.md")).toEqual(expect.arrayContaining(filesIn("docs", /\.md$/)));
});

it("has every page that the product and its scripts name", () => {
  const sources = ["src", "web", "bench", "chaos", "scripts"].flatMap((folder) =>
    filesIn(folder, /(?<!\.test)\.(tsx?|js)$/),
  );
  const named = [...sources, "Dockerfile", "compose.yaml"].flatMap((source) =>
    // After "such as", it is a file of the user's repository.
    found(read(source), /(?<![\w/]|such as )(docs\/[\w-]+\.md(?:#[\w-]+)?)/g).map((target) => ({
      source,
      target,
    })),
  );

  expect(named).not.toEqual([]);
  expect(named.filter(({ target }) => !exists(target))).toEqual([]);
});
