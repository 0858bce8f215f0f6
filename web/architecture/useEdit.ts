import { type UseMutationResult, useMutation } from "@tanstack/react-query";
import { useMemo } from "react";
import { useTranslation } from "react-i18next";
import { refresh } from "../api/queries.ts";
import { changeWhole } from "../settings/whole.ts";
import { useReadOnly } from "../ui/read-only.tsx";
import { readDraft, useDraft } from "../ui/useDraft.ts";
import { architecturePath } from "./queries.ts";

interface Unsaved {
  text: string;
  /** The saved YAML that the person started from. */
  base: string;
}

export interface Edit {
  unsaved: string | undefined;
  change(text: string): void;
  /** Drops the unsaved text, and shows what the server has now. */
  reload(): Promise<void>;
  save: UseMutationResult<void, Error, void>;
}

/** The model's unsaved YAML, which outlives a switch of tab and a reload. */
export function useEdit(projectId: string, savedYaml: string): Edit {
  const { t } = useTranslation("architecture");
  const path = architecturePath(projectId);
  const key = `architecture:${projectId}`;
  const [json, setJson] = useDraft(key);
  const isReadOnly = useReadOnly();
  const unsaved = useMemo(() => (isReadOnly ? undefined : parse(json)), [json, isReadOnly]);

  function keep(text: string, base: string): void {
    setJson(text === base ? "" : JSON.stringify({ text, base }));
  }

  /** The person may have typed on while the server answered. */
  async function rebase(base: string): Promise<void> {
    await refresh(path, `${path}/yaml`);
    const current = parse(readDraft(key));
    if (current) keep(current.text, base);
  }

  const save = useMutation({
    mutationFn: async () => {
      if (!unsaved) return;
      // Runs edit the model too, and their work must not be overwritten unawares.
      await changeWhole<string>(`${path}/yaml`, async (current) => {
        if (current !== unsaved.base && current !== unsaved.text) {
          await rebase(current);
          throw new Error(t("changedMeanwhile"));
        }
        return new Blob([unsaved.text]);
      });
      await rebase(unsaved.text);
    },
  });

  return {
    unsaved: unsaved?.text,
    change(text) {
      if (!save.isPending) save.reset();
      keep(text, unsaved?.base ?? savedYaml);
    },
    async reload() {
      save.reset();
      await refresh(path, `${path}/yaml`);
      setJson("");
    },
    save,
  };
}

function parse(json: string): Unsaved | undefined {
  return json === "" ? undefined : JSON.parse(json);
}
