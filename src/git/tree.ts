import { createHash } from "node:crypto";
import { runGit } from "./git.ts";
import { quotePath } from "./paths.ts";
import type { CommitDetails, FileContent, NetChange } from "./types.ts";

/** What to put at each path. Null removes the file. */
export type TreeEdits = ReadonlyMap<string, FileContent | null>;

interface NewCommit extends CommitDetails {
  parent?: string;
  /** A second parent. */
  merged?: string;
  /** What the edits are made to, if not the parent's files. */
  tree?: string;
  edits?: TreeEdits;
}

/** For commits that only hold files for git to work on. */
export const NAMELESS: CommitDetails = {
  message: "",
  author: { name: "Ridealong", email: "" },
  date: "2000-01-01",
};

/** It lives only inside one `fast-import`, and is reset before it could be written. */
const BRANCH = "refs/unwritten";

export function blobId(bytes: Buffer): string {
  return createHash("sha1").update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
}

/** Stores commits with one process and no index, and returns their ids. No filter sees the bytes. */
export async function writeCommits(gitDir: string, commits: NewCommit[]): Promise<string[]> {
  const input = commits
    .flatMap(commandsFor)
    .map((part) => (typeof part === "string" ? Buffer.from(part) : part));
  return (await runGit(["fast-import", "--quiet"], { gitDir, input })).toString().trim().split("\n");
}

/** Two commits for git to compare: the changed files alone, as they were and as they are. */
export function writeSides(gitDir: string, changes: readonly NetChange[]): Promise<string[]> {
  const commitOf = (side: "before" | "after"): NewCommit => ({
    ...NAMELESS,
    edits: new Map(changes.map((change) => [change.path, change[side]])),
  });
  return writeCommits(gitDir, [commitOf("before"), commitOf("after")]);
}

/** A person, as a commit's header and its trailers name them. */
export function signatureOf({ name, email }: CommitDetails["author"]): string {
  const plain = (text: string): string => text.replace(/[<>\p{Cc}]/gu, "").trim();
  return `${plain(name)} <${plain(email)}>`;
}

function commandsFor(commit: NewCommit): (string | Buffer)[] {
  const { parent, merged, tree, edits = [], author, date, message } = commit;
  const who = `${signatureOf(author)} ${Math.floor(Date.parse(date) / 1000)} +0000`;
  const data = (bytes: Buffer): (string | Buffer)[] => [`data ${bytes.length}\n`, bytes, "\n"];
  return [
    `commit ${BRANCH}\nmark :1\nauthor ${who}\ncommitter ${who}\n`,
    ...data(Buffer.from(`${message.replaceAll("\0", "").trimEnd()}\n`)),
    parent ? `from ${parent}\n` : "",
    merged ? `merge ${merged}\n` : "",
    tree ? `M 040000 ${tree} ""\n` : "",
    // Removals go first, so that a folder can take the place of a file.
    ...[...edits].flatMap(([path, file]) => (file ? [] : `D ${quotePath(path)}\n`)),
    ...[...edits].flatMap(([path, file]) =>
      file ? [`M ${file.mode} inline ${quotePath(path)}\n`, ...data(file.bytes)] : [],
    ),
    `\nget-mark :1\nreset ${BRANCH}\n\n`,
  ];
}
