import { type ComponentProps, type ReactNode, useId } from "react";
import { Input } from "./Field.tsx";

/** Free text, with the known values on offer. */
export function SuggestingInput({
  suggestions,
  ...props
}: ComponentProps<"input"> & { suggestions: readonly string[] | undefined }): ReactNode {
  const id = useId();
  return (
    <>
      <Input list={id} spellCheck={false} autoCapitalize="off" {...props} />
      <datalist id={id}>
        {[...new Set(suggestions)].map((suggestion) => (
          <option key={suggestion} value={suggestion} />
        ))}
      </datalist>
    </>
  );
}
