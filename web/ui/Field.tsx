import { ChevronDown } from "lucide-react";
import {
  type AriaAttributes,
  type ChangeEvent,
  type ComponentProps,
  createContext,
  type ReactNode,
  use,
  useId,
} from "react";
import { cx } from "./cx.ts";
import { isComposing } from "./keys.ts";

// Phones zoom in on a control whose text is under 16 px.
const CONTROL =
  "block w-full min-w-0 rounded-md border border-line-strong bg-surface-raised px-2.5 pointer-coarse:text-base text-ink placeholder:text-ink-muted/80 focus-visible:-outline-offset-1 aria-invalid:border-removed disabled:bg-surface-sunken [&[readonly]]:bg-surface-sunken";
const ONE_LINE = "h-8 pointer-coarse:h-11";

interface Control {
  name?: string;
  value?: string;
  onChange?(event: ChangeEvent<{ value: string }>): void;
}

const FieldContext = createContext<Control & AriaAttributes & { id?: string }>({});

export interface FieldProps extends Control {
  label: string;
  hint?: ReactNode;
  error?: string;
  className?: string;
  children: ReactNode;
}

/** Labels and describes the one control inside it, and hands it its value. */
export function Field({ label, hint, error, className, children, ...control }: FieldProps): ReactNode {
  const id = useId();
  const notes = cx(error && `${id}-error`, Boolean(hint) && `${id}-hint`) || undefined;
  return (
    <div className={cx("flex min-w-0 flex-col gap-1.5", className)}>
      <label htmlFor={id} className="font-medium">
        {label}
      </label>
      <FieldContext
        value={{ id, "aria-describedby": notes, "aria-invalid": error ? true : undefined, ...control }}
      >
        {children}
      </FieldContext>
      <FieldError id={`${id}-error`} label={label} error={error} />
      {hint && (
        <p id={`${id}-hint`} className="text-ink-muted text-xs">
          {hint}
        </p>
      )}
    </div>
  );
}

export function FieldError({ id, label, error }: { id?: string; label: string; error?: string }): ReactNode {
  if (!error) return null;
  return (
    <p id={id} role="alert" className="wrap-anywhere whitespace-pre-wrap text-removed text-xs">
      {label}: {error}
    </p>
  );
}

export function Input({ className, onKeyDown, ...props }: ComponentProps<"input">): ReactNode {
  return (
    <input
      autoComplete="off"
      className={cx(CONTROL, ONE_LINE, className)}
      onKeyDown={(event) => {
        if (!isComposing(event)) onKeyDown?.(event);
        // The Enter that picks a word must not submit the form.
        else if (event.key === "Enter") event.preventDefault();
      }}
      {...use(FieldContext)}
      {...props}
    />
  );
}

/** Not `type="email"`, which refuses some addresses that the server takes. */
export function EmailInput(props: ComponentProps<"input">): ReactNode {
  return <Input required inputMode="email" spellCheck={false} autoCapitalize="off" {...props} />;
}

/** With one row, it is as high as an input or a button. */
export function Textarea({ className, ...props }: ComponentProps<"textarea">): ReactNode {
  return (
    <textarea
      className={cx(CONTROL, "py-1.25 pointer-coarse:py-2.25", className)}
      {...use(FieldContext)}
      {...props}
    />
  );
}

/** For a command, a path or an expression, which the browser must not correct. */
export const CODE = { spellCheck: false, autoCapitalize: "off", className: "font-mono text-[13px]" };

export function CodeInput(props: Omit<ComponentProps<"input">, "className">): ReactNode {
  return <Input {...CODE} {...props} />;
}

export function CodeBox(props: Omit<ComponentProps<"textarea">, "className">): ReactNode {
  return <Textarea {...CODE} {...props} />;
}

export function Select({ className, ...props }: ComponentProps<"select">): ReactNode {
  return (
    <div className={cx("relative min-w-0", className)}>
      <select
        className={cx(CONTROL, ONE_LINE, "appearance-none truncate pr-8")}
        {...use(FieldContext)}
        {...props}
      />
      <ChevronDown className="pointer-events-none absolute inset-y-0 right-2 my-auto size-4 text-ink-muted" />
    </div>
  );
}

interface OptionsProps<Item> {
  of: readonly Item[];
  /** By default, its name. */
  label?(item: Item): string;
}

/** The choices of a `Select`: plain values, or things that are chosen by their id. */
export function Options<Item extends string | number | { id: string; name: string }>({
  of,
  label,
}: OptionsProps<Item>): ReactNode {
  return of.map((item) => {
    const { id, name } = typeof item === "object" ? item : { id: item, name: item };
    return (
      <option key={id} value={id}>
        {label?.(item) ?? name}
      </option>
    );
  });
}

interface SwitchProps {
  label: string;
  hint?: string;
  checked: boolean;
  onCheckedChange(checked: boolean): void;
}

export function Switch({ label, hint, checked, onCheckedChange }: SwitchProps): ReactNode {
  const id = useId();
  return (
    <div className="flex items-start gap-3">
      <button
        id={id}
        type="button"
        role="switch"
        aria-checked={checked}
        aria-describedby={hint && `${id}-hint`}
        onClick={() => onCheckedChange(!checked)}
        className="group h-5 w-9 shrink-0 rounded-full bg-line-strong p-0.5 transition-colors disabled:opacity-50 aria-checked:bg-accent-solid"
      >
        <span className="block size-4 rounded-full bg-white shadow-xs transition-transform group-aria-checked:translate-x-4" />
      </button>
      <div>
        <label htmlFor={id} className="font-medium">
          {label}
        </label>
        {hint && (
          <p id={`${id}-hint`} className="mt-0.5 text-ink-muted text-xs">
            {hint}
          </p>
        )}
      </div>
    </div>
  );
}
