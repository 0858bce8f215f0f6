import { X } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Memory, MemoryInput, MemoryKind } from "../../src/protocol/memory.ts";
import { Columns, SaveBar } from "../settings/layout.tsx";
import { useSave } from "../settings/useSave.ts";
import { Button } from "../ui/Button.tsx";
import { Composer } from "../ui/Composer.tsx";
import { Field, Select } from "../ui/Field.tsx";
import { Form, useFields } from "../ui/Form.tsx";

const KINDS: MemoryKind[] = ["note", "convention", "pitfall", "outcome"];

interface MemoryFormProps {
  list: string;
  memory: Memory | undefined;
  /** The model's elements, by id. */
  names: ReadonlyMap<string, string>;
  onSaved(): void;
}

export function MemoryForm({ list, memory, names, onSaved }: MemoryFormProps): ReactNode {
  const { t } = useTranslation("memory");
  const { values, set, bind } = useFields<MemoryInput>({
    content: memory?.content ?? "",
    kind: memory?.kind ?? "note",
    elements: memory?.elements ?? [],
  });
  const save = useSave(list, memory?.id, onSaved);
  const { elements } = values;
  const submit = (): unknown => save.isPending || save.mutate(values);
  return (
    <Form onSubmit={submit}>
      <Field label={t("content")}>
        <Composer
          autoFocus
          required
          rows={4}
          value={values.content}
          onChange={(content) => set({ content })}
          onSend={submit}
        />
      </Field>
      <Columns>
        <Field label={t("kind")}>
          <Select {...bind("kind")}>
            {KINDS.map((kind) => (
              <option key={kind} value={kind}>
                {t(`kinds.${kind}`)}
              </option>
            ))}
          </Select>
        </Field>
        {names.size > 0 && (
          <Field label={t("elements")}>
            <Select value="" onChange={({ target }) => set({ elements: [...elements, target.value] })}>
              <option value="">{t("attach")}</option>
              {[...names]
                .filter(([id]) => !elements.includes(id))
                .map(([id, name]) => (
                  <option key={id} value={id}>
                    {name === id ? id : `${name} (${id})`}
                  </option>
                ))}
            </Select>
          </Field>
        )}
      </Columns>
      <div className="flex flex-wrap gap-2 empty:hidden">
        {elements.map((id) => (
          <Button
            key={id}
            size="sm"
            aria-label={t("detach", { name: names.get(id) ?? id })}
            onClick={() => set({ elements: elements.filter((other) => other !== id) })}
          >
            <span className="max-w-56 truncate">{names.get(id) ?? id}</span>
            <X />
          </Button>
        ))}
      </div>
      <SaveBar save={save} patch={values} label={memory ? undefined : t("add")} />
    </Form>
  );
}
