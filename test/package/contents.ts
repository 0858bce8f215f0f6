import { readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { basename, join } from "node:path";
import { build } from "esbuild";
import { expect } from "vitest";
import { bundleDependencies, dependencies } from "../../package.json";

const NOTICES = {
  LICENSE: /MIT License/,
  "dist/third-party-notices.txt": /kysely.*Permission is hereby granted/s,
  "dist/web/third-party-notices.txt": /react-dom.*Permission is hereby granted/s,
};

/** Of the `files` that were packed and are now in `folder`, none is missing and none is unused. */
export async function expectOnlyWhatItNeeds(folder: string, files: string[]): Promise<void> {
  const read = (path: string) => readFileSync(join(folder, path), "utf8");
  for (const [path, notice] of Object.entries(NOTICES)) expect(read(path)).toMatch(notice);

  // A thread loads its jobs by name.
  const entryPoints = ["dist/main.js", ...files.filter((path) => path.endsWith("-jobs.js"))];
  const { metafile } = await build({
    absWorkingDir: folder,
    entryPoints,
    outdir: "unwritten",
    write: false,
    bundle: true,
    format: "esm",
    platform: "node",
    packages: "external",
    metafile: true,
    logLevel: "error",
  });
  const packages = Object.values(metafile.inputs)
    .flatMap(({ imports }) => imports.filter(({ external, path }) => external && !isBuiltin(path)))
    .map(({ path }) => /^(@[^/]+\/)?[^/]+/.exec(path)?.[0]);
  expect(Object.keys(dependencies)).toEqual(expect.arrayContaining(packages));

  const page = new Set(["dist/web/index.html"]);
  for (const path of page) {
    const text = read(path);
    const assets = files.filter((each) => each.startsWith("dist/web/") && text.includes(basename(each)));
    for (const asset of assets) page.add(asset);
  }

  const needed = [
    ...["package.json", "README.md", "bin/ridealong.js"],
    ...Object.keys(NOTICES),
    ...Object.keys(metafile.inputs),
    ...[...page].flatMap((path) => (path.endsWith(".js") ? [path, `${path}.br`] : path)),
  ];
  const isBundled = (path: string) =>
    bundleDependencies.some((name) => path.startsWith(`node_modules/${name}/`));
  expect(files.filter((path) => !isBundled(path)).sort()).toEqual(needed.sort());
}
