import { useCallback, useRef, useState } from "react";
import type { FileDiff } from "../../src/protocol/run/diff.ts";
import { api } from "../api/client.ts";
import { queryClient } from "../api/queries.ts";
import type { Entry } from "./entries.ts";
import { fileTypeOf, type Highlighter, loadHighlighter } from "./grammars.ts";
import { type Shown, shownOf } from "./shown.ts";

/** Fewer than a browser's connections, so that a fast scroll leaves no queue in front of where it stops. */
const AT_ONCE = 4;

/** The answer to the latest request for a file. The diff before stays until the next arrives, or if that fails. */
interface Loaded {
  url: string;
  shown?: Shown;
  error?: Error;
}

interface Wanted {
  entry: Entry;
  url: string;
}

export function queryOf(values: Record<string, string | boolean | undefined>): string {
  const given = Object.entries(values).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return String(new URLSearchParams(given));
}

const highlighters = new Map<string, Highlighter | null>();

interface Diffs {
  loaded: ReadonlyMap<string, Loaded>;
  /** Starts on the first few that are not here yet. Call it again whenever `loaded` changes. */
  load(wanted: readonly Wanted[]): void;
  retry(key: string): void;
}

export function useDiffs(): Diffs {
  const [loaded, setLoaded] = useState<ReadonlyMap<string, Loaded>>(new Map());
  const loading = useRef(new Set<string>()).current;
  const update = useCallback(
    (key: string, change: (old?: Loaded) => Loaded): void =>
      setLoaded((all) => new Map(all).set(key, change(all.get(key)))),
    [],
  );

  async function fetchDiff({ entry, url }: Wanted): Promise<void> {
    const { key } = entry;
    const type = fileTypeOf(entry.path);
    // Without its grammar a diff is plain, and no less usable, so it neither waits for one nor reports a failure.
    const grammar = loadHighlighter(type).then(
      (highlighter) => highlighters.set(type, highlighter),
      () => {},
    );
    loading.add(key);
    const diff = await queryClient
      .fetchQuery({ queryKey: ["diff", url], queryFn: () => api.get<FileDiff>(url), staleTime: "static" })
      .catch((error: Error) => update(key, (old) => ({ url, shown: old?.shown, error })))
      .finally(() => loading.delete(key));
    if (!diff) return;
    const highlighter = highlighters.get(type);
    const first = { url, shown: shownOf(entry, diff, highlighter) };
    update(key, () => first);
    await grammar;
    if (highlighter || !highlighters.get(type)) return;
    const coloured = { url, shown: shownOf(entry, diff, highlighters.get(type)) };
    update(key, (old = first) => (old === first ? coloured : old));
  }

  return {
    loaded,
    load(wanted) {
      for (const each of wanted) {
        const { key } = each.entry;
        if (loading.size < AT_ONCE && !loading.has(key) && loaded.get(key)?.url !== each.url)
          void fetchDiff(each);
      }
    },
    retry: useCallback((key: string) => update(key, (old) => ({ url: "", shown: old?.shown })), [update]),
  };
}
