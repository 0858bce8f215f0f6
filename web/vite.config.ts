import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { brotliCompress } from "node:zlib";
import tailwindcss from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";
import { defineConfig, type Plugin } from "vite";

/** Brotli is a seventh smaller than gzip, and too slow to make for each request. */
const brotliCopies: Plugin = {
  name: "brotli-copies",
  async writeBundle({ dir = "" }, bundle) {
    const scripts = Object.values(bundle).filter((file) => file.type === "chunk");
    await Promise.all(
      scripts.map(async ({ fileName, code }) =>
        writeFile(join(dir, `${fileName}.br`), await promisify(brotliCompress)(code)),
      ),
    );
  },
};

/** With this first line, Chromium compiles a script while it downloads, and not piece by piece as the page is first drawn. */
const compileHints: Plugin = {
  name: "compile-hints",
  generateBundle: {
    order: "post",
    handler(_options, bundle) {
      for (const file of Object.values(bundle))
        if (file.type === "chunk") file.code = `//# allFunctionsCalledOnLoad\n${file.code}`;
    },
  },
};

export default defineConfig({
  plugins: [react(), tailwindcss(), compileHints, brotliCopies],
  build: {
    license: { fileName: "third-party-notices.txt" },
    outDir: "../dist/web",
    emptyOutDir: true,
    // In kB before compression, which cuts it to a third. The first load may take 300 kB.
    chunkSizeWarningLimit: 750,
    rolldownOptions: {
      // The page takes functions from files that also hold schemas. A schema that it does not use must not bring zod.
      treeshake: { manualPureFunctions: ["z"] },
      // A dependency has directives for React's compiler, which mean nothing here.
      onLog: (level, log, report) => log.code === "MODULE_LEVEL_DIRECTIVE" || report(level, log),
    },
  },
});
