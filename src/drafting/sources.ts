import { posix } from "node:path";
import { groupBy } from "../protocol/derived.ts";

const LANGUAGES = new Map(
  Object.entries({
    TypeScript: "ts tsx mts cts",
    JavaScript: "js jsx mjs cjs",
    Vue: "vue",
    Svelte: "svelte",
    Astro: "astro",
    Go: "go",
    Python: "py",
    Java: "java",
    Kotlin: "kt",
    Scala: "scala",
    Rust: "rs",
    Ruby: "rb",
    PHP: "php",
    "C#": "cs",
    C: "c",
    "C++": "cc cpp",
    Swift: "swift",
    Dart: "dart",
    Elixir: "ex",
    Terraform: "tf",
  }).flatMap(([language, extensions]) => extensions.split(" ").map((each) => [`.${each}`, language])),
);

const NOT_OURS =
  /(^|\/)(\.[^/]*|node_modules|vendor|third_party|venv|site-packages|dist|testdata|_*fixtures_*)\/|\.min\.js$/;
const TEST_FOLDER = /(^|\/)(tests?|__tests__|specs?|e2e)\//;
const TEST_FILE = /[._](test|spec)\.\w+$|(^|\/)(test_[^/]*|conftest)\.py$/;
/** Longer paths, and these characters, could not be written in a model. */
const UNWRITABLE = /^.{200}|[\\*\p{Cc}\p{Cf}\p{Cs}\ufffd]|(?! )\p{Z}|(^|\/)\s/su;

/** Whether the team wrote the file, as far as its path can tell. */
export function isOurs(path: string): boolean {
  return !NOT_OURS.test(path) && !UNWRITABLE.test(path);
}

export function isSource(path: string): boolean {
  return LANGUAGES.has(posix.extname(path));
}

export function isTest(path: string): boolean {
  return TEST_FOLDER.test(path) || TEST_FILE.test(path);
}

export function mainLanguage(files: readonly string[]): string | undefined {
  return commonest(files, (path) => LANGUAGES.get(posix.extname(path)));
}

export function commonest<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): Key | undefined {
  const groups = [...groupBy(items, (item) => [keyOf(item)])];
  return groups.sort(([, a], [, b]) => b.length - a.length)[0]?.[0];
}

/** At most `count` items, taken at even steps. */
export function spread<Item>(items: readonly Item[], count: number): Item[] {
  const step = Math.ceil(items.length / count);
  return items.filter((_, at) => at % step === 0);
}
