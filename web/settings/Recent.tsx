import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { usePages } from "../api/queries.ts";
import { Button } from "../ui/Button.tsx";
import { ErrorNote } from "../ui/ErrorNote.tsx";
import { Loaded } from "../ui/Loaded.tsx";

const POLL_MS = 5_000;

interface RecentProps<Item> {
  path: string;
  pageSize?: number;
  label: string;
  empty: string;
  keyOf(item: Item): string;
  children(item: Item): ReactNode;
}

/** A record that grows at the top: its newest items, kept current, and older ones on request. */
export function Recent<Item>({
  path,
  pageSize = 10,
  label,
  empty,
  keyOf,
  children,
}: RecentProps<Item>): ReactNode {
  const { t } = useTranslation("settings");
  const list = usePages(path, { query: { limit: String(pageSize) }, keyOf, refetchInterval: POLL_MS });
  return (
    <div className="flex flex-col gap-3">
      <Loaded query={list}>
        {(items) =>
          items.length === 0 ? (
            <p className="text-ink-muted">{empty}</p>
          ) : (
            <ul aria-label={label} className="divide-y">
              {items.map((item) => (
                <li key={keyOf(item)} className="py-2 first:pt-0 last:pb-0">
                  {children(item)}
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
      {list.isFetchNextPageError && <ErrorNote error={list.error} />}
      {list.hasNextPage && (
        <Button
          size="sm"
          className="self-center"
          loading={list.isFetchingNextPage}
          onClick={() => list.fetchNextPage()}
        >
          {t("older")}
        </Button>
      )}
    </div>
  );
}
