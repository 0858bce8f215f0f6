import { Link, type LinkProps } from "@tanstack/react-router";
import { ChevronRight } from "lucide-react";
import { createContext, type ReactNode, use, useEffect, useId, useReducer, useState } from "react";
import { NotFound } from "../shell/DeadEnds.tsx";
import { cx } from "../ui/cx.ts";
import { Loaded } from "../ui/Loaded.tsx";
import { CARD } from "../ui/Page.tsx";

interface SectionProps {
  title: string;
  hint?: string;
  /** A button, beside the title. */
  action?: ReactNode;
  children: ReactNode;
}

export function Section({ title, hint, action, children }: SectionProps): ReactNode {
  const id = useId();
  return (
    <section aria-labelledby={id} className={cx(CARD, "flex flex-col gap-4 p-4 sm:p-5")}>
      <div className="flex flex-wrap items-start gap-x-6 gap-y-3">
        <div className="flex-1 basis-64">
          <h2 id={id} className="font-semibold text-[15px]">
            {title}
          </h2>
          {hint && <p className="mt-0.5 text-ink-muted">{hint}</p>}
        </div>
        {action}
      </div>
      {children}
    </section>
  );
}

/** Two fields side by side, where there is room. */
export function Columns({ children }: { children: ReactNode }): ReactNode {
  return <div className="grid gap-4 sm:grid-cols-2">{children}</div>;
}

export function Rows({ children }: { children: ReactNode }): ReactNode {
  return <ul className={cx(CARD, "divide-y overflow-hidden")}>{children}</ul>;
}

const ROW = "flex items-center gap-2 px-4 py-2.5";

interface RowProps {
  /** Absent where this person may not open the item. */
  link?: LinkProps;
  name: string;
  detail: string;
  badges?: ReactNode;
}

export function Row({ link, name, detail, badges }: RowProps): ReactNode {
  const content = (
    <>
      <div className="min-w-0 flex-1">
        <p className="truncate font-medium">{name}</p>
        <p className="mt-0.5 truncate text-ink-muted text-xs">{detail}</p>
      </div>
      {badges}
    </>
  );
  if (!link) return <li className={ROW}>{content}</li>;
  return (
    <li>
      <Link {...link} className={cx(ROW, "-outline-offset-2 hover:bg-hover")}>
        {content}
        <ChevronRight className="size-4 shrink-0 text-ink-muted" />
      </Link>
    </li>
  );
}

export interface ListQuery<Item> {
  data: Item[] | undefined;
  error: Error | null;
  refetch(): unknown;
}

interface FoundProps<Item> {
  list: ListQuery<Item>;
  id: string;
  children(item: Item): ReactNode;
}

const CountUnsaved = createContext<((change: number) => void) | undefined>(undefined);

/** While there is unsaved text, each `Found` above it stays, even if someone else deletes its item. */
export function useKeepFound(isUnsaved: boolean): void {
  const count = use(CountUnsaved);
  useEffect(() => {
    if (!isUnsaved) return;
    count?.(1);
    return () => count?.(-1);
  }, [isUnsaved, count]);
}

/** The item that a page's address names. */
export function Found<Item extends { id: string }>({ list, id, children }: FoundProps<Item>): ReactNode {
  const [unsaved, count] = useReducer((sum: number, change: number) => sum + change, 0);
  useKeepFound(unsaved > 0);
  const listed = list.data?.find((item) => item.id === id);
  const [last, setLast] = useState(listed);
  if (listed && listed !== last) setLast(listed);
  const item = listed ?? (unsaved > 0 && last?.id === id ? last : undefined);
  return (
    <CountUnsaved key={id} value={count}>
      <Loaded query={list}>{() => (item ? children(item) : <NotFound />)}</Loaded>
    </CountUnsaved>
  );
}
