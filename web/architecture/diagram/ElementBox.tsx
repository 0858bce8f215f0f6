import { Link } from "@tanstack/react-router";
import { Handle, type Node, type NodeProps, Position } from "@xyflow/react";
import { ChevronRight, Lock, User } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { cx } from "../../ui/cx.ts";
import { useDiagram } from "./context.ts";

export function ElementBox({ id, data: { isOpen } }: NodeProps<Node<{ isOpen: boolean }>>): ReactNode {
  const { t } = useTranslation("architecture");
  const { tree, here, selected, holdersOf } = useDiagram();
  const element = tree.find(id);
  if (!element) return null;
  const { name, kind, technology } = element;
  const children = tree.childrenOf(id).length;
  const isLeased = holdersOf(id).length > 0;
  const fill = isLeased ? "bg-accent-soft" : "bg-surface-raised";
  return (
    <div
      className={cx(
        "size-full border",
        kind === "person" && !isOpen ? "rounded-3xl" : "rounded-lg",
        isOpen ? "border-dashed" : `shadow-xs ${fill}`,
        isLeased && !isOpen ? "border-accent" : "border-line-strong",
        element === selected && "ring-2 ring-accent",
      )}
    >
      <div className={cx("pointer-events-auto flex h-[50px] items-center", isOpen && "w-fit max-w-full")}>
        <Link
          to="."
          search={{ ...here, element: id }}
          replace
          title={name}
          draggable={false}
          className="flex h-full min-w-0 flex-1 flex-col justify-center rounded-lg px-3"
        >
          <span className="flex items-center gap-1 font-medium">
            {kind === "person" && <User className="size-3.5 shrink-0" />}
            <span className="truncate">{name}</span>
            {isLeased && (
              <Lock role="img" aria-label={t("leased")} className="size-3.5 shrink-0 text-accent" />
            )}
          </span>
          <span className="truncate text-[11px] text-ink-muted">
            {[t(`kinds.${kind}`), technology].filter(Boolean).join(" · ")}
          </span>
        </Link>
        {children > 0 && (
          <Link
            to="."
            search={{ inside: id }}
            aria-label={t("open", { name })}
            title={t("open", { name })}
            draggable={false}
            className="mr-2 flex h-7 items-center rounded-md bg-accent-soft pr-0.5 pl-1.5 font-medium text-accent text-xs hover:brightness-95"
          >
            {children}
            <ChevronRight className="size-3.5" />
          </Link>
        )}
      </div>
      {/* React Flow draws an edge only between handles, though the layout has routed it already. */}
      <Handle type="target" position={Position.Top} className="invisible" />
      <Handle type="source" position={Position.Bottom} className="invisible" />
    </div>
  );
}
