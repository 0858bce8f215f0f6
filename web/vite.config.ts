import tailwindcss from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [react(), tailwindcss()],
  build: {
    license: { fileName: "third-party-notices.txt" },
    outDir: "../dist/web",
    emptyOutDir: true,
    // In kB before compression, which cuts it to a third. The first load may take 300 kB.
    chunkSizeWarningLimit: 750,
    rolldownOptions: {
      // A dependency has directives for React's compiler, which mean nothing here.
      onLog: (level, log, report) => log.code === "MODULE_LEVEL_DIRECTIVE" || report(level, log),
    },
  },
});
