import { X } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useRef } from "react";
import { useTranslation } from "react-i18next";
import { visible } from "../changes/visible.ts";
import { isComposing, isSendKey } from "../ui/keys.ts";
import { asTyped, hasSeparator } from "../ui/typed-paths.ts";
import { type DraftStep, pathsOf } from "./draft.ts";

interface PathsFieldProps {
  step: DraftStep;
  number: number;
  onChange(change: Partial<DraftStep>): void;
  onSend(): void;
}

/** A step's paths. Enter or a comma adds the one being typed, and Backspace takes the last one back to be edited. */
export function PathsField({ step, number, onChange, onSend }: PathsFieldProps): ReactNode {
  const { t } = useTranslation("plan");
  const input = useRef<HTMLInputElement>(null);
  const { typedPath = "" } = step;
  const paths = [...new Set(step.paths)];

  function add(text: string): void {
    onChange({ paths: pathsOf({ ...step, typedPath: text }), typedPath: "" });
  }

  function remove(path: string): void {
    onChange({ paths: paths.filter((each) => each !== path) });
    if (matchMedia("(pointer: fine)").matches) input.current?.focus();
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (isComposing(event) || event.repeat) return;
    if (isSendKey(event)) onSend();
    else if (event.key === "Enter") add(typedPath);
    else if (event.key === "Backspace" && typedPath === "" && paths.length > 0) {
      event.preventDefault();
      onChange({ paths: paths.slice(0, -1), typedPath: asTyped(paths.at(-1) ?? "") });
    }
  }

  return (
    <div className="flex flex-wrap content-start items-center gap-1 px-2.5 py-0.5 md:col-start-2 md:row-span-2 md:row-start-1">
      {paths.map((path) => (
        <span key={path} className="flex min-w-0 items-center rounded bg-hover pl-1.5">
          <code className="wrap-anywhere text-xs">{visible(path)}</code>
          <button
            type="button"
            aria-label={t("step.removePath", { path, number })}
            className="grid pointer-coarse:size-11 size-6 shrink-0 place-items-center rounded text-ink-muted hover:text-ink"
            onClick={() => remove(path)}
          >
            <X className="size-3" />
          </button>
        </span>
      ))}
      <input
        ref={input}
        aria-label={t("step.addPath", { number })}
        placeholder={t("step.pathPlaceholder")}
        autoComplete="off"
        autoCapitalize="off"
        spellCheck={false}
        enterKeyHint="done"
        className="h-6 pointer-coarse:h-11 w-full min-w-0 rounded px-1.5 font-mono pointer-coarse:text-base text-xs pointer-coarse:placeholder:text-sm placeholder:font-sans placeholder:text-ink-muted/80 hover:bg-hover"
        value={typedPath}
        onChange={({ target: { value } }) =>
          hasSeparator(value) ? add(value) : onChange({ typedPath: value.trimStart() })
        }
        onKeyDown={onKeyDown}
      />
    </div>
  );
}
