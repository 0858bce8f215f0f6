// Lets `npm start` and `npm test` work in a fresh clone. It runs before any dependency exists.
import { spawnSync } from "node:child_process";
import { existsSync, statSync } from "node:fs";

const [major, minor] = process.versions.node.split(".").map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Ridealong needs Node 20.19 or newer, and this is ${process.versions.node}. Upgrade Node.`);
  process.exit(1);
}

// npm writes this file last, so an install that was cut off is done again.
const receipt = "node_modules/.package-lock.json";
const isCurrent =
  existsSync(receipt) && statSync(receipt).mtimeMs + 2_000 >= statSync("package-lock.json").mtimeMs;
if (!isCurrent) {
  console.error(
    "Installing dependencies. SQLite may have to be compiled, which takes about two minutes, once.",
  );
  const install = spawnSync("npm ci --include=dev", { stdio: "inherit", shell: true });
  if (install.status !== 0) {
    console.error(
      "The install failed. If compiling did, install a C++ compiler, make and Python 3, and try again.",
    );
    process.exit(1);
  }
}
