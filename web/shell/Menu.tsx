import { Link } from "@tanstack/react-router";
import { Check, CircleUserRound, Settings2 } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { type ReactNode, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Me } from "../../src/protocol/accounts.ts";
import { chooseLanguage } from "../i18n.ts";
import { LANGUAGES } from "../languages.ts";
import { runShortcut } from "../shortcuts/bindings.ts";
import { IconButton } from "../ui/Button.tsx";
import { cx } from "../ui/cx.ts";
import { chooseTheme, currentTheme, THEMES } from "./theme.ts";

export const MENU = "z-50 rounded-lg border bg-surface-raised shadow-lg outline-none";
export const MENU_ITEM =
  "flex h-8 pointer-coarse:h-11 cursor-pointer items-center justify-between gap-6 rounded-md px-2 outline-none data-highlighted:bg-hover";

export function Menu({ me }: { me: Me | undefined }): ReactNode {
  const { t, i18n } = useTranslation(["shell", "shortcuts"]);
  const trigger = useRef<HTMLButtonElement>(null);
  const [theme, setTheme] = useState<string>(currentTheme);
  function showShortcuts(): void {
    // The sheet gives the focus back to where it found it, and by then this menu is gone.
    trigger.current?.focus();
    runShortcut("sheet");
  }
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger ref={trigger} asChild>
        <IconButton label={t("menu")}>{me ? <CircleUserRound /> : <Settings2 />}</IconButton>
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content align="end" sideOffset={6} className={cx(MENU, "w-56 divide-y *:p-1")}>
          {me && (
            <DropdownMenu.Group>
              <DropdownMenu.Label className="truncate px-2 py-1 text-ink-muted text-xs">
                {me.name}
              </DropdownMenu.Label>
              <DropdownMenu.Item asChild className={MENU_ITEM}>
                <Link to="/account">{t("account")}</Link>
              </DropdownMenu.Item>
              {me.isAdmin && !me.hasPassword && (
                <DropdownMenu.Item asChild className={cx(MENU_ITEM, "text-accent")}>
                  <Link to="/account">{t("setPassword")}</Link>
                </DropdownMenu.Item>
              )}
              {me.isAdmin && (
                <DropdownMenu.Item asChild className={MENU_ITEM}>
                  <Link to="/start">{t("getStarted")}</Link>
                </DropdownMenu.Item>
              )}
              <DropdownMenu.Item className={MENU_ITEM} onSelect={showShortcuts}>
                {t("shortcuts:title")}
              </DropdownMenu.Item>
            </DropdownMenu.Group>
          )}
          <Choice
            label={t("theme")}
            options={THEMES.map((name) => [name, t(`themes.${name}`)])}
            value={theme}
            onChange={(name) => {
              chooseTheme(name);
              setTheme(name);
            }}
          />
          <Choice
            label={t("language")}
            options={Object.entries(LANGUAGES)}
            value={i18n.resolvedLanguage}
            onChange={chooseLanguage}
          />
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

interface ChoiceProps {
  label: string;
  options: [value: string, label: string][];
  value: string | undefined;
  onChange(value: string): void;
}

function Choice({ label, options, value, onChange }: ChoiceProps): ReactNode {
  return (
    <DropdownMenu.RadioGroup aria-label={label} value={value} onValueChange={onChange}>
      <DropdownMenu.Label className="px-2 py-1 text-ink-muted text-xs">{label}</DropdownMenu.Label>
      {options.map(([option, name]) => (
        <DropdownMenu.RadioItem key={option} value={option} className={MENU_ITEM}>
          {name}
          <DropdownMenu.ItemIndicator>
            <Check className="size-4 text-accent" />
          </DropdownMenu.ItemIndicator>
        </DropdownMenu.RadioItem>
      ))}
    </DropdownMenu.RadioGroup>
  );
}
