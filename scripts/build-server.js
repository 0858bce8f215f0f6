// Bundles the server and the command line. Dependencies stay outside, and lazy imports stay lazy.
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

const outdir = process.argv[2] ?? "dist";
const { metafile } = await build({
  entryPoints: ["src/cli/main.ts"],
  outdir,
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  packages: "external",
  metafile: true,
});

const built = Object.keys(metafile.outputs);
for (const name of readdirSync(outdir)) {
  if (name.endsWith(".js") && !built.some((path) => path.endsWith(`/${name}`))) rmSync(join(outdir, name));
}
