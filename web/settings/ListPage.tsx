import { Link, type LinkProps } from "@tanstack/react-router";
import { type LucideIcon, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { buttonClass } from "../ui/Button.tsx";
import { EmptyState } from "../ui/EmptyState.tsx";
import { Loaded } from "../ui/Loaded.tsx";
import { Page } from "../ui/Page.tsx";
import { type ListQuery, Rows } from "./layout.tsx";

interface ListPageProps<Item> {
  /** Translates the words that every such page has. */
  say(word: "title" | "description" | "new" | "empty" | "emptyHint"): string;
  icon: LucideIcon;
  addAt: LinkProps["to"];
  list: ListQuery<Item>;
  /** An item's row, with its key. */
  children(item: Item): ReactNode;
}

/** Everything of one kind, and the way to add another. */
export function ListPage<Item>({ say, icon, addAt, list, children }: ListPageProps<Item>): ReactNode {
  const add = (
    <Link to={addAt} className={buttonClass({ variant: "primary" })}>
      <Plus />
      {say("new")}
    </Link>
  );
  return (
    <Page title={say("title")} description={say("description")} actions={add}>
      <Loaded query={list}>
        {(items) =>
          items.length === 0 ? (
            <EmptyState icon={icon} title={say("empty")}>
              {say("emptyHint")}
            </EmptyState>
          ) : (
            <Rows>{items.map(children)}</Rows>
          )
        }
      </Loaded>
    </Page>
  );
}
