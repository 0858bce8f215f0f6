import type { ReactNode } from "react";

interface CheckboxesProps {
  legend: string;
  items: readonly { id: string; name: string }[];
  ids: string[];
  onChange(ids: string[]): void;
}

/** Any number of a few named things. */
export function Checkboxes({ legend, items, ids, onChange }: CheckboxesProps): ReactNode {
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1.5 font-medium">{legend}</legend>
      <div className="flex flex-wrap gap-2">
        {items.map(({ id, name }) => (
          <label
            key={id}
            className="flex h-8 pointer-coarse:h-11 min-w-0 cursor-pointer items-center gap-2 rounded-md border border-line-strong px-2.5 has-checked:border-accent has-checked:bg-accent-soft"
          >
            <input
              type="checkbox"
              className="size-4 shrink-0 accent-accent-solid"
              checked={ids.includes(id)}
              onChange={({ target }) =>
                onChange(target.checked ? [...ids, id] : ids.filter((each) => each !== id))
              }
            />
            <span className="truncate">{name}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}
