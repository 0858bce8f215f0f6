import { type ChangeEvent, type ReactNode, useState } from "react";
import { useReadOnly } from "./read-only.tsx";

interface FormProps {
  onSubmit(): void;
  children: ReactNode;
}

/** In a read-only view its controls are disabled. */
export function Form({ onSubmit, children }: FormProps): ReactNode {
  const isReadOnly = useReadOnly();
  return (
    <form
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

type TextName<Values> = { [Name in keyof Values]: Values[Name] extends string ? Name : never }[keyof Values];

export interface Fields<Values> {
  values: Values;
  set(change: Partial<Values>): void;
  /** The props that tie a control to one value. */
  bind(name: TextName<Values>): { value: string; onChange(event: ChangeEvent<{ value: string }>): void };
}

/** What a form holds. Only the person changes it: a refusal or a refresh never does. */
export function useFields<Values extends object>(initial: Values): Fields<Values> {
  const [values, setValues] = useState(initial);
  return {
    values,
    set: (change) => setValues((current) => ({ ...current, ...change })),
    bind: (name) => ({
      value: String(values[name]),
      onChange: ({ target: { value } }) => setValues((current) => ({ ...current, [name]: value })),
    }),
  };
}
