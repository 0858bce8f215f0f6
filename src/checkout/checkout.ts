import { existsSync } from "node:fs";
import { join } from "node:path";
import { filterInTurns } from "../git/turns.ts";
import { sha256 } from "../store/hash.ts";
import type { Files } from "../workspace/files.ts";
import { type Bubblewrap, type Command, REPOSITORY } from "./bubblewrap.ts";
import { type Captured, capture } from "./capture.ts";
import { type Ending, type Listener, runConfined } from "./confine.ts";
import { type Copy, empty } from "./copies.ts";
import { build, KEEP_PRODUCTS, KEEP_UP, OBJECTS, syncScript, wantedContent } from "./sync.ts";
import { standBy, type Tend, tendIn } from "./tend.ts";

/** Lends a folder that `keepProducts` left. It is asked for only when it is needed. */
export type LendProducts = (work: (dir: string) => Promise<void>) => Promise<void>;

export interface SyncOptions {
  products?: LendProducts;
  /** Undoes all that commands have done: to ignored files, the products and the home too. Give it always or never. */
  isExact?: boolean;
  signal: AbortSignal;
}

/** A workspace's files, for real. It is only a cache: the log is the truth. One verb runs at a time. */
export interface Checkout {
  dir: string;
  tend: Tend;
  /** Brings it to this content, touching only what differs. Ignored files stay. */
  sync(files: Files, options: SyncOptions): Promise<void>;
  /** A sync right after a capture, under a program that is running there. False if that would take a new folder. */
  keepUp(files: Files, signal: AbortSignal): Promise<boolean>;
  /** Makes `tend`, `capture` and `keepUp` quicker for as long as `work` takes, in which there may be no `sync`. */
  attended<T>(work: () => Promise<T>): Promise<T>;
  /** Runs a command in the sandbox. Nothing that it started outlives it. */
  exec(command: Omit<Command, "copy" | "mounts">, listener: Listener): Promise<Ending>;
  /** What differs from the last sync. Whatever the workspace does not take, the next sync undoes. */
  capture(signal: AbortSignal): Promise<Captured>;
  /** Ends it as a checkout, and leaves in `dir` only what commands added: node_modules, .venv, caches in the home. */
  keepProducts(signal: AbortSignal): Promise<void>;
}

export function createCheckout(bubblewrap: Bubblewrap, copy: Copy): Checkout {
  const { dir } = copy;
  const tendOnce = tendIn(bubblewrap, dir);
  let standing: ReturnType<typeof standBy> | undefined;
  const tend: Tend = (script, tending) => (standing?.tend ?? tendOnce)(script, tending);
  const mounts = [
    "--bind",
    join(dir, "git"),
    `${REPOSITORY}/.git`,
    "--ro-bind",
    join(dir, "objects"),
    OBJECTS,
  ];
  let synced: { files: Files; base: string; content: string; isExact: boolean } | undefined;
  let isTouched = false;

  return {
    dir,
    tend,
    async sync(files, { products: lend, isExact = false, signal }) {
      const base = await baseOf(files);
      const input = wantedContent(files);
      const content = sha256(input);
      const last = synced?.base === base && existsSync(copy.repository) ? synced : undefined;
      synced = undefined;

      const withProducts = (work: (products?: string) => Promise<void>): Promise<void> =>
        lend ? lend(work) : work();
      const update = async (products?: string): Promise<void> =>
        void (await tend(syncScript(isExact), { input, products, signal }));
      const rebuild = (): Promise<void> =>
        withProducts(async (products) => {
          signal.throwIfAborted();
          await empty(copy);
          await build(dir, tend, files, { products, signal });
          await update(products);
        });
      if (!last) await rebuild();
      // A command can leave more than git is able to undo, such as a path that is too long.
      else if (isTouched || last.content !== content)
        await (isExact ? withProducts(update) : update()).catch(rebuild);
      synced = { files, base, content, isExact };
      isTouched = false;
    },
    async keepUp(files, signal) {
      const last = synced;
      synced = undefined;
      if (last?.base !== (await baseOf(files))) return false;
      const input = wantedContent(files);
      const content = sha256(input);
      try {
        if (isTouched || last.content !== content) await tend(KEEP_UP, { input, signal });
      } catch {
        signal.throwIfAborted();
        return false;
      }
      synced = { ...last, files, content };
      isTouched = true;
      return true;
    },
    async attended(work) {
      standing = standBy(bubblewrap, dir);
      try {
        return await work();
      } finally {
        standing.close();
        standing = undefined;
      }
    },
    exec(command, listener) {
      isTouched = true;
      return runConfined(bubblewrap, { ...command, copy, mounts }, listener);
    },
    async capture(signal) {
      if (!synced) throw new Error("A checkout must be synced before it is captured.");
      isTouched = true;
      const captured = await capture(tend, synced.files, signal);
      // Then the next sync has nothing to do, unless it cares for ignored files.
      if (!synced.isExact && captured.changes.length + captured.leftOut.length === 0) isTouched = false;
      return captured;
    },
    async keepProducts(signal) {
      synced = undefined;
      await tend(KEEP_PRODUCTS, { signal });
    },
  };
}

async function baseOf(files: Files): Promise<string> {
  return JSON.stringify([files.snapshot.commit, await hiddenIn(files)]);
}

const lastHidden = new WeakMap<Files["isHidden"], { commit: string; paths: string[] }>();

/** The commit's files that no command can see. */
export async function hiddenIn({ snapshot: { commit, entries }, isHidden }: Files): Promise<string[]> {
  const last = lastHidden.get(isHidden);
  const paths = last?.commit === commit ? last.paths : await filterInTurns(entries.keys(), isHidden);
  lastHidden.set(isHidden, { commit, paths });
  return paths;
}
