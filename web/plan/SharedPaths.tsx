import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { visible } from "../changes/visible.ts";
import type { SharedPath } from "./shared-paths.ts";

interface SharedPathsProps {
  shared: readonly SharedPath[];
  askBefore: readonly string[];
  onChange(askBefore: string[]): void;
}

/** Says where removing a step withdrew nothing, and offers to hold each write there. */
export function SharedPaths({ shared, askBefore, onChange }: SharedPathsProps): ReactNode {
  const { t } = useTranslation("plan");
  return (
    <div aria-live="polite" className="max-h-[25dvh] space-y-1 overflow-y-auto empty:hidden">
      {shared.map(({ path, removedTitle, step }) => (
        <fieldset
          key={path}
          aria-label={visible(path)}
          className="flex min-w-0 flex-wrap items-center gap-x-4 gap-y-1 rounded-md bg-amber-soft px-2.5 py-1.5"
        >
          <p className="wrap-anywhere flex flex-1 basis-72 gap-2">
            <TriangleAlert className="mt-0.5 size-4 shrink-0 text-amber" />
            {t("permit.shared", { title: removedTitle, step, path: visible(path) })}
          </p>
          <label className="flex pointer-coarse:min-h-11 cursor-pointer items-center gap-2 font-medium">
            <input
              type="checkbox"
              className="size-4 accent-accent-solid"
              checked={askBefore.includes(path)}
              onChange={({ target }) =>
                onChange(target.checked ? [...askBefore, path] : askBefore.filter((each) => each !== path))
              }
            />
            {t("permit.askBefore")}
          </label>
        </fieldset>
      ))}
    </div>
  );
}
