import { stored } from "../ui/storage.ts";

export const THEMES = ["system", "light", "dark"] as const;
type Theme = (typeof THEMES)[number];

const choice = stored("localStorage", "theme");
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
let theme = themeNamed(choice.read());

function themeNamed(name: string | undefined): Theme {
  return THEMES.find((known) => known === name) ?? "system";
}

function paint(): void {
  const system = systemIsDark.matches ? "dark" : "light";
  document.documentElement.dataset.theme = theme === "system" ? system : theme;
}

export function startTheme(): void {
  paint();
  systemIsDark.addEventListener("change", paint);
}

export function currentTheme(): Theme {
  return theme;
}

export function chooseTheme(name: string): void {
  theme = themeNamed(name);
  choice.write(theme);
  paint();
}
