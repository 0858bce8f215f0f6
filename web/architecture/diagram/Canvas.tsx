import "@xyflow/react/base.css";
import { type Edge, type Node, Panel, ReactFlow, useReactFlow } from "@xyflow/react";
import { Maximize, Minus, Plus } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { useTranslation } from "react-i18next";
import { IconButton } from "../../ui/Button.tsx";
import { ElementBox } from "./ElementBox.tsx";
import type { Drawing } from "./layout.ts";
import { ArrowHead, RelationshipLine } from "./RelationshipLine.tsx";

const NODE_TYPES = { element: ElementBox };
const EDGE_TYPES = { relationship: RelationshipLine };
const FIT = { padding: 0.08, maxZoom: 1 };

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
  return (
    <Panel position="bottom-left" className="m-2 flex rounded-md border bg-surface-raised">
      <IconButton size="sm" label={t("zoomIn")} onClick={() => flow.zoomIn()}>
        <Plus />
      </IconButton>
      <IconButton size="sm" label={t("zoomOut")} onClick={() => flow.zoomOut()}>
        <Minus />
      </IconButton>
      <IconButton size="sm" label={t("fit")} onClick={() => flow.fitView(FIT)}>
        <Maximize />
      </IconButton>
    </Panel>
  );
}
