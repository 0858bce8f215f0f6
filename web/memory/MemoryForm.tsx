import { X } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Memory, MemoryInput, MemoryKind } from "../../src/protocol/memory.ts";
import { SaveBar } from "../settings/form/SaveBar.tsx";
import { inList, useSettingsForm } from "../settings/form/useSettingsForm.ts";
import { Columns } from "../settings/layout.tsx";
import { Button } from "../ui/Button.tsx";
import { Composer } from "../ui/Composer.tsx";
import { Field, Options, Select } from "../ui/Field.tsx";
import { Form } from "../ui/Form.tsx";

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
  const form = useSettingsForm({
    saved: memory,
    valuesOf: (saved): MemoryInput => ({
      content: saved?.content ?? "",
      kind: saved?.kind ?? "note",
      elements: saved?.elements ?? [],
    }),
    bodyOf: (values) => values,
    send: inList<Memory>(list, memory?.id),
    onSaved,
  });
  const { values, set, bind } = form;
  const { elements } = values;
  return (
    <Form {...form.props}>
      <Field {...bind("content")} label={t("content")}>
        <Composer
          autoFocus
          required
          rows={4}
          value={values.content}
          onChange={(content) => set({ content })}
          onSend={form.props.onSubmit}
        />
      </Field>
      <Columns>
        <Field {...bind("kind")} label={t("kind")}>
          <Select>
            <Options of={KINDS} label={(kind) => t(`kinds.${kind}`)} />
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
      <SaveBar form={form} label={memory ? undefined : t("add")} />
    </Form>
  );
}
