import type { Syntax } from "refractor/core";

/** A stretch of code, and the kind of token that it is. */
export interface Token {
  text: string;
  kind?: string;
}

/** Splits code into tokens, line by line. */
export type Highlighter = (lines: readonly string[]) => Token[][];

interface Grammar {
  /** Extensions and whole file names, in lower case. */
  files: string;
  load: () => Promise<{ default: Syntax }>;
}

// Written out, so that the build gives each a chunk of its own and leaves out the other 250.
const GRAMMARS: Grammar[] = [
  { files: "sh bash zsh env", load: () => import("refractor/bash") },
  { files: "c h", load: () => import("refractor/c") },
  { files: "cc cpp cxx hh hpp", load: () => import("refractor/cpp") },
  { files: "cs", load: () => import("refractor/csharp") },
  { files: "css", load: () => import("refractor/css") },
  { files: "dart", load: () => import("refractor/dart") },
  { files: "dockerfile containerfile", load: () => import("refractor/docker") },
  { files: "ex exs", load: () => import("refractor/elixir") },
  { files: "go", load: () => import("refractor/go") },
  { files: "graphql gql", load: () => import("refractor/graphql") },
  { files: "groovy gradle jenkinsfile", load: () => import("refractor/groovy") },
  { files: "tf tfvars hcl", load: () => import("refractor/hcl") },
  { files: "ini cfg editorconfig properties", load: () => import("refractor/ini") },
  { files: "java", load: () => import("refractor/java") },
  { files: "json jsonc", load: () => import("refractor/json") },
  { files: "js jsx mjs cjs", load: () => import("refractor/jsx") },
  { files: "kt kts", load: () => import("refractor/kotlin") },
  { files: "lua", load: () => import("refractor/lua") },
  { files: "makefile mk", load: () => import("refractor/makefile") },
  { files: "md mdx markdown", load: () => import("refractor/markdown") },
  { files: "html htm xml svg vue svelte csproj", load: () => import("refractor/markup") },
  { files: "php", load: () => import("refractor/php") },
  { files: "ps1", load: () => import("refractor/powershell") },
  { files: "proto", load: () => import("refractor/protobuf") },
  { files: "py pyi", load: () => import("refractor/python") },
  { files: "rb rake gemfile rakefile", load: () => import("refractor/ruby") },
  { files: "rs", load: () => import("refractor/rust") },
  { files: "scala sbt", load: () => import("refractor/scala") },
  { files: "scss", load: () => import("refractor/scss") },
  { files: "sql", load: () => import("refractor/sql") },
  { files: "swift", load: () => import("refractor/swift") },
  { files: "toml", load: () => import("refractor/toml") },
  { files: "tsx", load: () => import("refractor/tsx") },
  { files: "ts mts cts", load: () => import("refractor/typescript") },
  { files: "yml yaml", load: () => import("refractor/yaml") },
];

/** What a grammar is chosen by: the extension, or the name of a file that has none. */
export function fileTypeOf(path: string): string {
  return path.toLowerCase().split(/[./]/).at(-1) ?? "";
}

export async function loadHighlighter(fileType: string): Promise<Highlighter | null> {
  const grammar = GRAMMARS.find(({ files }) => files.split(" ").includes(fileType));
  if (!grammar) return null;
  const [{ highlighterFor }, syntax] = await Promise.all([import("./highlighter.ts"), grammar.load()]);
  return highlighterFor(syntax.default);
}
