import { type ChangeEvent, type ReactNode, type Ref, useState } from "react";
import { useReadOnly } from "./read-only.tsx";

interface FormProps {
  ref?: Ref<HTMLFormElement>;
  onSubmit(): void;
  children: ReactNode;
}

/** In a read-only view its controls are disabled. */
export function Form({ ref, onSubmit, children }: FormProps): ReactNode {
  const isReadOnly = useReadOnly();
  return (
    <form
      ref={ref}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      <fieldset role="presentation" disabled={isReadOnly} className="flex min-w-0 flex-col gap-4">
        {children}
      </fieldset>
    </form>
  );
}

type NameOf<Values, Kind> = string &
  { [Name in keyof Values]: Values[Name] extends Kind ? Name : never }[keyof Values];

export interface Held<Value, Change = Value> {
  name?: string;
  error?: string;
  value: Value;
  onChange(change: Change): void;
}

export interface Fields<Values> {
  values: Values;
  set(change: Partial<Values>): void;
  /** The props that tie a `Field` to one value. */
  bind(name: NameOf<Values, string>): Held<string, ChangeEvent<{ value: string }>>;
  /** The same, for a control that reports its value and not an event. */
  hold<Name extends keyof Values & string>(name: Name): Held<Values[Name]>;
  toggle(name: NameOf<Values, boolean>): { checked: boolean; onCheckedChange(checked: boolean): void };
}

export function fieldsOf<Values>(
  values: Values,
  set: Fields<Values>["set"],
  errorOf?: (name: string) => string | undefined,
): Fields<Values> {
  const put = (name: string, value: unknown): void => set({ [name]: value } as Partial<Values>);
  return {
    values,
    set,
    bind: (name) => ({
      name,
      error: errorOf?.(name),
      value: String(values[name]),
      onChange: ({ target }) => put(name, target.value),
    }),
    hold: (name) => ({
      name,
      error: errorOf?.(name),
      value: values[name],
      onChange: (value) => put(name, value),
    }),
    toggle: (name) => ({ checked: Boolean(values[name]), onCheckedChange: (checked) => put(name, checked) }),
  };
}

/** What a form holds, where it saves no setting. Only the person changes it: a refusal or a refresh never does. */
export function useFields<Values extends object>(initial: Values): Fields<Values> {
  const [values, setValues] = useState(initial);
  return fieldsOf(values, (change) => setValues((current) => ({ ...current, ...change })));
}
