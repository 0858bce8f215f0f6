#!/usr/bin/env node
import { existsSync } from "node:fs";

const main = new URL("../dist/main.js", import.meta.url);
if (!existsSync(main)) {
  console.error("ridealong: it has not been built yet. Run `npm run build` in its folder.");
  process.exit(1);
}
await import(main.href);
