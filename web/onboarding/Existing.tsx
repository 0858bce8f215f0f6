import type { ReactNode } from "react";
import { Button } from "../ui/Button.tsx";

interface ExistingProps {
  label: string;
  items: { id: string; name: string }[];
  onChosen(id: string): void;
}

/** What is already set up, to choose instead of adding another. */
export function Existing({ label, items, onChosen }: ExistingProps): ReactNode {
  if (items.length === 0) return null;
  return (
    <div className="flex flex-wrap items-center gap-2 border-b pb-4">
      <p className="text-ink-muted">{label}</p>
      {items.map(({ id, name }) => (
        <Button key={id} size="sm" onClick={() => onChosen(id)}>
          <span className="max-w-60 truncate">{name}</span>
        </Button>
      ))}
    </div>
  );
}
