import "@xyflow/react/base.css";
import { type Edge, type Node, Panel, ReactFlow, useReactFlow, useViewportStore } from "@xyflow/react";
import { Maximize, Minus, Plus } from "lucide-react";
import { type ReactNode, useCallback, useEffect, useMemo, useRef } from "react";
import { useTranslation } from "react-i18next";
import { IconButton } from "../../ui/Button.tsx";
import { ElementBox } from "./ElementBox.tsx";
import type { Drawing } from "./layout.ts";
import { ArrowHead, RelationshipLine } from "./RelationshipLine.tsx";

const NODE_TYPES = { element: ElementBox };
const EDGE_TYPES = { relationship: RelationshipLine };
const FIT = { padding: "16px", maxZoom: 1 } as const;

/** Pans and zooms over a drawing. A drawing that differs starts afresh, fitted to the view. */
export function Canvas({ drawing }: { drawing: Drawing }): ReactNode {
  const { key, nodes, edges } = useMemo(() => flowOf(drawing), [drawing]);
  return (
    <ReactFlow
      key={key}
      defaultNodes={nodes}
      defaultEdges={edges}
      nodeTypes={NODE_TYPES}
      edgeTypes={EDGE_TYPES}
      fitView
      fitViewOptions={FIT}
      minZoom={0.1}
      nodesDraggable={false}
      nodesConnectable={false}
      nodesFocusable={false}
      edgesFocusable={false}
      elementsSelectable={false}
      // These keys are watched on the whole page, where they belong to the editor.
      deleteKeyCode={null}
      panActivationKeyCode={null}
      // The library's own link is too faint to read.
      className="[&_a[target]]:text-ink-muted! [--xy-attribution-background-color:transparent]"
      style={{ colorScheme: "inherit", background: "none" }}
    >
      <ArrowHead />
      <ZoomButtons />
    </ReactFlow>
  );
}

function flowOf({ boxes, lines }: Drawing): { key: string; nodes: Node[]; edges: Edge[] } {
  return {
    key: JSON.stringify([boxes, lines]),
    nodes: boxes.map(({ id, x, y, width, height, isOpen }) => ({
      id,
      type: "element",
      position: { x, y },
      width,
      height,
      data: { isOpen },
    })),
    edges: lines.map((line, index) => ({
      id: String(index),
      type: "relationship",
      source: line.from,
      target: line.to,
      data: { line },
      // An element's details give its relationships in words.
      domAttributes: { "aria-hidden": true },
    })),
  };
}

function ZoomButtons(): ReactNode {
  const { t } = useTranslation("architecture");
  const flow = useReactFlow();
  const { width, height } = useViewportStore();
  const fitted = useRef<string>(undefined);
  const refit = useCallback(async () => {
    await flow.fitView(FIT);
    fitted.current = JSON.stringify(flow.getViewport());
  }, [flow]);

  // The details take room from the view. It is fitted again, unless the person has moved it.
  useEffect(() => {
    const isMoved = fitted.current !== undefined && fitted.current !== JSON.stringify(flow.getViewport());
    if (width > 0 && height > 0 && !isMoved) void refit();
  }, [width, height, flow, refit]);

  return (
    <Panel position="bottom-left" className="m-2 flex rounded-md border bg-surface-raised">
      <IconButton size="sm" label={t("zoomIn")} onClick={() => flow.zoomIn()}>
        <Plus />
      </IconButton>
      <IconButton size="sm" label={t("zoomOut")} onClick={() => flow.zoomOut()}>
        <Minus />
      </IconButton>
      <IconButton size="sm" label={t("fit")} onClick={refit}>
        <Maximize />
      </IconButton>
    </Panel>
  );
}
