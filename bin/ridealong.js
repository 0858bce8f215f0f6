#!/usr/bin/env node
import { existsSync } from "node:fs";

// Checked here, because an older Node cannot load the rest, and says only that some export is missing.
const [major, minor] = process.versions.node.split(".").map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  fail(
    `it needs Node 20.19 or newer, and this is ${process.versions.node}. Upgrade Node, then install it again.`,
  );
}

const main = new URL("../dist/main.js", import.meta.url);
if (!existsSync(main)) {
  fail(
    "it has not been built. In a clone, run `npm run build`. From a git URL, install it without --ignore-scripts.",
  );
}
await import(main.href);

function fail(message) {
  console.error(`ridealong: ${message}`);
  process.exit(1);
}
