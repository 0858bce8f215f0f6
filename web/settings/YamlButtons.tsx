import { Download, Upload } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { API_ROOT, api } from "../api/client.ts";
import { Button, buttonClass } from "../ui/Button.tsx";
import { Confirm } from "../ui/Confirm.tsx";
import { Editing } from "../ui/read-only.tsx";

interface ImportButtonProps {
  path: string;
  consequence: string;
  onImported(): unknown;
}

/** Sends the file's own bytes, since the server knows more encodings than the browser would guess. */
export function ImportButton({ path, consequence, onImported }: ImportButtonProps): ReactNode {
  const { t } = useTranslation("settings");
  const picker = useRef<HTMLInputElement>(null);
  const [file, setFile] = useState<File>();
  async function upload(chosen: File): Promise<void> {
    await api.put(`${path}?${new URLSearchParams({ file: chosen.name })}`, chosen);
    await onImported();
  }
  return (
    <Editing>
      <Button onClick={() => picker.current?.click()}>
        <Upload />
        {t("yaml.import")}
      </Button>
      <input
        ref={picker}
        hidden
        type="file"
        accept=".yaml,.yml,.json"
        onChange={({ target }) => {
          setFile(target.files?.[0]);
          // Otherwise the same file, once corrected, could not be chosen again.
          target.value = "";
        }}
      />
      {file && (
        <Confirm
          title={t("yaml.confirm", { name: file.name })}
          consequence={consequence}
          label={t("yaml.import")}
          act={() => upload(file)}
          onClose={() => setFile(undefined)}
        />
      )}
    </Editing>
  );
}

export function ExportButton({ path, fileName }: { path: string; fileName: string }): ReactNode {
  const { t } = useTranslation("settings");
  return (
    <a href={API_ROOT + path} download={fileName} className={buttonClass()}>
      <Download />
      {t("yaml.export")}
    </a>
  );
}
