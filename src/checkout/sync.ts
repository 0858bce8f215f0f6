import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { splitFields } from "../git/git.ts";
import { canCheckOut, quotePath } from "../git/paths.ts";
import { SUBMODULE } from "../git/snapshot.ts";
import { forEachInTurns } from "../git/turns.ts";
import type { Files } from "../workspace/files.ts";
import { listOf, type Tend, type Tending, TIDY } from "./tend.ts";

// Beside `repository` and `home`, a checkout's folder holds:
//   objects   the commit's files, without the hidden ones and without history. Commands can read it
//   git       the .git that commands see, which is never read back
//   private   our own .git: `base` is the commit, and HEAD is what the last sync left

export const OBJECTS = "/check/objects";

const SETTINGS = {
  "private/HEAD": "ref: refs/heads/synced\n",
  "private/config": "[core]\nprotectNTFS = false\nlogAllRefUpdates = false\nfsync = none\n[gc]\nauto = 0\n",
  // These win over any .gitattributes, so files go in and out byte for byte.
  "private/info/attributes": "* -text -eol -crlf -ident -filter -working-tree-encoding\n",
  "private/objects/info/alternates": "/folder/objects\n",
  "private/refs/heads/.keep": "",
  "private/throwaway/HEAD": "ref: refs/heads/main\n",
  "private/throwaway/config": "[user]\nname = check\nemail = check@localhost\n",
  "private/throwaway/objects/info/alternates": `${OBJECTS}\n`,
  "objects/pack/.keep": "",
};

/** Products go in first, so that the repository's own files win. Prints the topmost of those that are left. */
const BUILD = `
if [ -d /products ]; then cp -a --reflink=auto /products/repository /products/home ..; fi
find . -type p -delete
GIT_OBJECT_DIRECTORY=/folder/objects git fast-import --quiet
git reset -q --hard base
mkdir -p .git ../private/throwaway/refs/heads
git rev-parse base >../private/throwaway/refs/heads/main
cp -p ../private/index ../private/throwaway
touch ../private/built
git ls-files -z --others --directory`;

/** A file that is already as it should be is first noted in the index, and so is left alone. */
const RESET = `
git fast-import --quiet --force
git diff-tree -r -z --name-only --diff-filter=d HEAD wanted |
  git update-index -z --add --remove --replace --info-only --stdin 2>/dev/null || :
git reset -q --hard wanted`;

/**
 * A .gitignore that goes may bring more files to light. Empty folders alone are no reason to clean, since the next
 * command may mean to use them.
 */
const CLEAN = `
while [ -n "$(git ls-files --others --exclude-standard --directory --no-empty-directory 2>&1)" ]; do
  git clean -ffd >../private/removed
  [ -s ../private/removed ] || break
done`;

/** No program can set a file's time of change, so an equal line is an untouched file. */
const INVENTORY = `
inventory() {
  (cd ..; find repository home -mindepth 1 -type d -printf '%m - - %p\\0' -o -printf '%m %i %C@ %p\\0') >../private/found
  sort -z ../private/found >../private/$1
}
only() { comm -z $1 ../private/synced ../private/now | cut -z -d ' ' -f 4-; }`;

/** Removes whatever has been added or touched since the last sync, and takes what is then missing from the products. */
const RESTORE = `
rm -rf ../git
if [ -f ../private/synced ]; then
  inventory now
  only -13 >../private/touched
  if [ -s ../private/touched ]; then (cd ..; xargs -0 rm -rf <private/touched); inventory now; fi
  if [ -d /products ]; then
    only -23 | tar -C /products -c --format=posix --ignore-failed-read --no-recursion --null -T - 2>/dev/null | tar -C .. -xp
  fi
fi`;

/** Fills an empty checkout with the products and the commit. */
export async function build(dir: string, tend: Tend, files: Files, tending: Tending): Promise<void> {
  const { snapshot, isHidden } = files;
  const lines = [commitTo("base")];
  const blobs: string[] = [];
  await forEachInTurns(snapshot.entries, ([path, { mode, id }]) => {
    if (isHidden(path) || !canCheckOut(path)) return;
    lines.push(`M ${mode} ${id} ${quotePath(path)}\n`);
    if (mode !== SUBMODULE) blobs.push(id);
  });
  await writeAll(dir, SETTINGS);
  await snapshot.copyBlobs(blobs, join(dir, "objects"), tending.signal);

  const products = splitFields(await tend(BUILD, { ...tending, input: lines.join("") }));
  const excluded = products
    .map((path) => `/${path.replace(/[\\*?[ ]/g, "\\$&").replaceAll("\n", "?")}\n`)
    .join("");
  await writeAll(dir, { "private/info/exclude": excluded, "private/throwaway/info/exclude": excluded });
  const hidden = products.filter((path) => isHidden(path.replace(/\/$/, "")));
  if (hidden.length > 0) await tend("xargs -0 rm -rf", { ...tending, input: listOf(hidden) });
}

/** A sync of a folder that a capture has just tidied. */
export const KEEP_UP = `${RESET}\n${CLEAN}`;

/** The script that brings a checkout to the content on its input. Only an exact one loses its ignored files. */
export function syncScript(isExact: boolean): string {
  return (isExact ? [INVENTORY, RESTORE, TIDY, RESET, "inventory synced"] : [TIDY, KEEP_UP]).join("\n");
}

/** The run's writes, as a commit for `git fast-import`. */
export function wantedContent({ overlay, isHidden }: Files): Buffer {
  const deletions = [commitTo("wanted"), "from refs/heads/base^0\n"];
  const writes: (string | Buffer)[] = [];
  for (const [path, file] of overlay) {
    if (isHidden(path) || !canCheckOut(path)) continue;
    if (file)
      writes.push(`M ${file.mode} inline ${quotePath(path)}\ndata ${file.bytes.length}\n`, file.bytes, "\n");
    else deletions.push(`D ${quotePath(path)}\n`);
  }
  return Buffer.concat(
    [...deletions, ...writes].map((part) => (typeof part === "string" ? Buffer.from(part) : part)),
  );
}

/** Removes the repository's own files, changed or not, and all that is ours. */
export const KEEP_PRODUCTS = `${TIDY}
git read-tree --reset -u "$(git mktree </dev/null)"
rm -rf .git ../git ../objects ../private`;

function commitTo(branch: string): string {
  return `commit refs/heads/${branch}\ncommitter check <check@localhost> 946684800 +0000\ndata 5\nFiles\n`;
}

async function writeAll(dir: string, contents: Record<string, string>): Promise<void> {
  for (const [path, text] of Object.entries(contents)) {
    await mkdir(dirname(join(dir, path)), { recursive: true });
    await writeFile(join(dir, path), text);
  }
}
