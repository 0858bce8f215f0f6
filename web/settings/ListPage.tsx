import { Link, type LinkProps, useNavigate } from "@tanstack/react-router";
import { type LucideIcon, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { useMe } from "../people/access.tsx";
import { buttonClass } from "../ui/Button.tsx";
import { EmptyState } from "../ui/EmptyState.tsx";
import { Loaded } from "../ui/Loaded.tsx";
import { Page } from "../ui/Page.tsx";
import { DeleteButton } from "./DeleteButton.tsx";
import { Found, type ListQuery, Rows } from "./layout.tsx";

interface ListPageProps<Item> {
  /** Translates the words that every such page has. */
  say(word: "title" | "description" | "new" | "empty" | "emptyHint"): string;
  icon: LucideIcon;
  addAt: LinkProps["to"];
  list: ListQuery<Item>;
  /** Above the list. */
  note?: ReactNode;
  /** An item's row, with its key. */
  children(item: Item): ReactNode;
}

/** Everything of one kind, and for an admin the way to add another. */
export function ListPage<Item>({ say, icon, addAt, list, note, children }: ListPageProps<Item>): ReactNode {
  const { isAdmin } = useMe();
  const add = isAdmin && (
    <Link to={addAt} className={buttonClass({ variant: "primary" })}>
      <Plus />
      {say("new")}
    </Link>
  );
  return (
    <Page title={say("title")} description={say("description")} actions={add}>
      {note}
      <Loaded query={list}>
        {(items) =>
          items.length === 0 ? (
            <EmptyState icon={icon} title={say("empty")}>
              {isAdmin && say("emptyHint")}
            </EmptyState>
          ) : (
            <Rows>{items.map(children)}</Rows>
          )
        }
      </Loaded>
    </Page>
  );
}

interface ItemPageProps<Item> {
  say(word: "title" | "deleting"): string;
  /** The address of the list, both on the page and in the API. */
  at: "/agents" | "/connectors" | "/profiles" | "/providers";
  list: ListQuery<Item>;
  id: string;
  description?: string;
  children(item: Item): ReactNode;
}

/** One of them, with the way back to the list and the way to delete it. */
export function ItemPage<Item extends { id: string; name: string }>({
  say,
  at,
  list,
  id,
  description,
  children,
}: ItemPageProps<Item>): ReactNode {
  const navigate = useNavigate();
  const leave = (): Promise<void> => navigate({ to: at, ignoreBlocker: true });
  return (
    <Found list={list} id={id}>
      {(item) => (
        <Page
          title={item.name}
          parent={<Link to={at}>{say("title")}</Link>}
          description={description}
          actions={<DeleteButton list={at} item={item} consequence={say("deleting")} onDeleted={leave} />}
        >
          {children(item)}
        </Page>
      )}
    </Found>
  );
}
