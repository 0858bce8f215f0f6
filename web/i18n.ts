import i18next, { type BackendModule, type ResourceLanguage } from "i18next";
import { initReactI18next } from "react-i18next";
import { LANGUAGES, NAMESPACES } from "./languages.ts";
import type { SETUP_NAMESPACES } from "./languages-setup.ts";
import { loadServerWords } from "./messages/server-words.ts";
import { stored } from "./ui/storage.ts";

type Namespaces = typeof NAMESPACES & typeof SETUP_NAMESPACES;

declare module "i18next" {
  interface CustomTypeOptions {
    defaultNS: "ui";
    resources: { [Name in keyof Namespaces]: Namespaces[Name]["en"] };
  }
}

const choice = stored("localStorage", "language");
/** A choice may be overtaken by another while its words load. */
let latestChoice: string | undefined;

function stringsIn(language: keyof typeof LANGUAGES): ResourceLanguage {
  return Object.fromEntries(Object.entries(NAMESPACES).map(([name, strings]) => [name, strings[language]]));
}

/** A view that asks for strings which the first load left out is suspended until they are here. */
const setupStrings: BackendModule = {
  type: "backend",
  init() {},
  read(language, name, done) {
    loadSetupStrings().then(
      () => done(null, i18next.getResourceBundle(language, name)),
      (error) => done(error, false),
    );
  },
};

/** All at once, so that only the first such view waits. */
async function loadSetupStrings(): Promise<void> {
  const { SETUP_NAMESPACES } = await import("./languages-setup.ts");
  for (const [name, { en, it }] of Object.entries(SETUP_NAMESPACES)) {
    i18next.addResourceBundle("en", name, en).addResourceBundle("it", name, it);
  }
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
  void i18next
    .use(setupStrings)
    .use(initReactI18next)
    .init({
      resources: { en: stringsIn("en"), it: stringsIn("it") },
      ns: Object.keys(NAMESPACES),
      partialBundledLanguages: true,
      load: "languageOnly",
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
