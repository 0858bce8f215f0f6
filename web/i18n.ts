import i18next, { type ResourceLanguage } from "i18next";
import { initReactI18next } from "react-i18next";
import { LANGUAGES, NAMESPACES } from "./languages.ts";
import { loadServerWords } from "./messages/server-words.ts";
import { stored } from "./ui/storage.ts";

declare module "i18next" {
  interface CustomTypeOptions {
    defaultNS: "ui";
    resources: { [Name in keyof typeof NAMESPACES]: (typeof NAMESPACES)[Name]["en"] };
  }
}

const choice = stored("localStorage", "language");
/** A choice may be overtaken by another while its words load. */
let latestChoice: string | undefined;

function stringsIn(language: keyof typeof LANGUAGES): ResourceLanguage {
  return Object.fromEntries(Object.entries(NAMESPACES).map(([name, strings]) => [name, strings[language]]));
}

/** The person's choice, else the first of the browser's languages that the page speaks. */
function preferredLanguage(): string {
  const wanted = [choice.read() ?? "", ...navigator.languages];
  return wanted.find((tag) => Object.hasOwn(LANGUAGES, tag.split("-")[0] ?? "")) ?? "en";
}

export async function startI18n(): Promise<void> {
  i18next.on("languageChanged", (language) => {
    document.documentElement.lang = language;
  });
  void i18next.use(initReactI18next).init({
    resources: { en: stringsIn("en"), it: stringsIn("it") },
    lng: preferredLanguage(),
    fallbackLng: "en",
    defaultNS: "ui",
    initAsync: false,
    // React escapes what it renders.
    interpolation: { escapeValue: false },
  });
  await loadServerWords(i18next.language);
}

export function chooseLanguage(language: string): void {
  choice.write(language);
  latestChoice = language;
  void loadServerWords(language).then(() => i18next.changeLanguage(latestChoice));
}
