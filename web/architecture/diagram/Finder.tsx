import { useNavigate } from "@tanstack/react-router";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { Input } from "../../ui/Field.tsx";
import { useDiagram } from "./context.ts";

const MATCHES_SHOWN = 8;

/** Jumps to an element, wherever it is nested. Enter takes the first match. */
export function Finder(): ReactNode {
  const { t } = useTranslation("architecture");
  const navigate = useNavigate();
  const { tree } = useDiagram();
  const [typed, setTyped] = useState("");
  const wanted = typed.trim().toLowerCase();
  const matches = (wanted === "" ? [] : tree.model.elements)
    .filter(({ id, name, paths = [] }) =>
      [id, name, ...paths].some((text) => text.toLowerCase().includes(wanted)),
    )
    .sort((a, b) => a.name.length - b.name.length)
    .slice(0, MATCHES_SHOWN);

  function show(element: string): void {
    setTyped("");
    void navigate({ to: ".", search: { element } });
  }

  return (
    <div className="relative w-full sm:w-52">
      <Input
        type="search"
        aria-label={t("find")}
        placeholder={t("find")}
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
        onKeyDown={({ key }) => key === "Enter" && matches[0] && show(matches[0].id)}
      />
      {wanted !== "" && (
        <ul className="absolute inset-x-0 top-full z-10 mt-1 rounded-md border bg-surface-raised p-1 shadow-lg">
          {matches.map(({ id, name, parent }) => (
            <li key={id}>
              <button
                type="button"
                className="w-full truncate rounded px-2 py-1.5 text-left hover:bg-hover"
                onClick={() => show(id)}
              >
                {name} <span className="text-ink-muted text-xs">{tree.find(parent)?.name}</span>
              </button>
            </li>
          ))}
          {matches.length === 0 && <li className="px-2 py-1.5 text-ink-muted">{t("noMatch")}</li>}
        </ul>
      )}
    </div>
  );
}
