import { Fragment, type ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Dialog } from "../ui/Dialog.tsx";
import { Switch } from "../ui/Field.tsx";
import { SEND_KEYS } from "../ui/keys.ts";
import { GROUPS, shortcutsIn } from "./table.ts";

interface SheetProps {
  open: boolean;
  onClose(): void;
  takesCharacters: boolean;
  onTakesCharacters(takes: boolean): void;
}

export function Sheet({ open, onClose, takesCharacters, onTakesCharacters }: SheetProps): ReactNode {
  const { t } = useTranslation("shortcuts");
  return (
    <Dialog open={open} onOpenChange={onClose} title={t("title")}>
      <Switch
        label={t("characters")}
        hint={t("charactersHint")}
        checked={takesCharacters}
        onCheckedChange={onTakesCharacters}
      />
      <div className="mt-4 gap-8 border-t sm:columns-2">
        {GROUPS.map((group) => (
          <section key={group} className="break-inside-avoid pt-4">
            <h3 className="mb-1 font-medium text-ink-muted text-xs">{t(`groups.${group}`)}</h3>
            <dl>
              {shortcutsIn(group).map(([name, keys]) => (
                <div key={name} className="flex items-center justify-between gap-3 py-0.75 text-[13px]">
                  <dt>{t(`actions.${name}`)}</dt>
                  <Keys keys={keys} />
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}

function Keys({ keys }: { keys: string }): ReactNode {
  const { t } = useTranslation("shortcuts");
  const captions: Record<string, string> = t("keys", { returnObjects: true });
  const capsOf = (chord: string): string[] =>
    chord === "Mod+Enter" ? [SEND_KEYS] : chord.split("+").map((key) => captions[key] ?? key.toUpperCase());
  return (
    <dd className="flex shrink-0 items-center gap-1 text-ink-muted text-xs">
      {keys.split(" ").map((chord, index) => (
        <Fragment key={chord}>
          {index > 0 && t("next")}
          {capsOf(chord).map((cap) => (
            <kbd
              key={cap}
              className="min-w-5 rounded border bg-surface-sunken px-1 text-center font-sans text-ink leading-4.5"
            >
              {cap}
            </kbd>
          ))}
        </Fragment>
      ))}
    </dd>
  );
}
