import type { Point } from "@dagrejs/dagre";
import type { Edge, EdgeProps } from "@xyflow/react";
import type { ReactNode } from "react";
import { cx } from "../../ui/cx.ts";
import { useDiagram } from "./context.ts";
import type { Line } from "./layout.ts";

const HEADS = { "arrow-head": "fill-ink-muted", "arrow-head-lit": "fill-accent" };

export function RelationshipLine({ data }: EdgeProps<Edge<{ line: Line }>>): ReactNode {
  const { selected } = useDiagram();
  if (!data) return null;
  const { from, to, points, label, labelAt, count, isSpare } = data.line;
  const isLit = selected?.id === from || selected?.id === to;
  if (isSpare && !isLit) return null;
  return (
    <g className={cx(selected && !isLit && "opacity-45")}>
      <path
        d={curveThrough(points)}
        markerEnd={`url(#arrow-head${isLit ? "-lit" : ""})`}
        strokeWidth={isLit ? 1.5 : 1}
        className={cx("fill-none", isLit ? "stroke-accent" : "stroke-ink-muted")}
      />
      <text
        {...labelAt}
        textAnchor="middle"
        dominantBaseline="central"
        paintOrder="stroke"
        strokeWidth={8}
        strokeLinejoin="round"
        className="fill-ink-muted stroke-surface-sunken text-[11px]"
      >
        {/* The layout left no room for a spare line's label. */}
        {!isSpare && (label ?? (count > 1 && `×${count}`))}
      </text>
    </g>
  );
}

export function ArrowHead(): ReactNode {
  return (
    <svg aria-hidden="true" className="absolute size-0">
      {Object.entries(HEADS).map(([id, fill]) => (
        <marker
          key={id}
          id={id}
          markerUnits="userSpaceOnUse"
          markerWidth={8}
          markerHeight={8}
          refX={8}
          refY={4}
          orient="auto"
        >
          <path d="M0 0 8 4 0 8z" className={fill} />
        </marker>
      ))}
    </svg>
  );
}

/** Rounds each bend, between the middles of the stretches that meet there. */
function curveThrough(points: Point[]): string {
  const steps = points.map(({ x, y }, index) => {
    const next = points[index + 1];
    if (index === 0) return `M${x} ${y}`;
    return next ? `Q${x} ${y} ${(x + next.x) / 2} ${(y + next.y) / 2}` : `L${x} ${y}`;
  });
  return steps.join("");
}
