export const en = {
  skip: "Skip to content",
  navigation: "Main",
  sections: {
    runs: "Runs",
    projects: "Projects",
    profiles: "Profiles",
    providers: "Providers",
    connectors: "Connectors",
  },
  more: "More",
  needsYou: "Needs you: {{runs}}",
  notify: {
    label: "Notify me when a run needs someone or ends",
    off: "Notifications are off",
    denied:
      "The browser blocks notifications from this site. Allow them in the site's settings, beside the address, then try again.",
    impossible:
      "Notifications need a desktop browser, and an address that is localhost or begins with https://.",
    otherWays:
      "The tab's title and icon still show when a run needs someone, and a project's channels can send word to chat.",
  },
  menu: "Account and preferences",
  account: "Account",
  getStarted: "Get started",
  theme: "Theme",
  themes: { system: "System", light: "Light", dark: "Dark" },
  language: "Language",
  signIn: {
    title: "Sign in",
    expired: "That link has been used or has expired. Make a new one.",
    how: "Run this on the machine that serves Ridealong, then open the link that it prints. Each link works once.",
    fromClone: "If you started Ridealong from a clone, run this in that folder:",
  },
  notFound: {
    title: "Nothing is here",
    body: "The address may be mistyped, or what it named has been deleted.",
    action: "Go to the runs",
  },
  crashed: {
    title: "This view could not be shown",
    body: "Runs carry on regardless. Reload the page, and if this happens again, report the message below.",
    action: "Reload",
  },
};

export const it: typeof en = {
  skip: "Vai al contenuto",
  navigation: "Principale",
  sections: {
    runs: "Esecuzioni",
    projects: "Progetti",
    profiles: "Profili",
    providers: "Provider",
    connectors: "Connettori",
  },
  more: "Altro",
  needsYou: "Serve il tuo intervento: {{runs}}",
  notify: {
    label: "Avvisami quando un'esecuzione richiede un intervento o termina",
    off: "Le notifiche sono disattivate",
    denied:
      "Il browser blocca le notifiche di questo sito. Consentile nelle impostazioni del sito, accanto all'indirizzo, poi riprova.",
    impossible:
      "Per le notifiche servono un browser desktop e un indirizzo che sia localhost o inizi con https://.",
    otherWays:
      "Titolo e icona della scheda segnalano comunque quando serve un intervento, e i canali di un progetto possono avvisare in chat.",
  },
  menu: "Account e preferenze",
  account: "Account",
  getStarted: "Per iniziare",
  theme: "Tema",
  themes: { system: "Sistema", light: "Chiaro", dark: "Scuro" },
  language: "Lingua",
  signIn: {
    title: "Accedi",
    expired: "Quel link è già stato usato o è scaduto. Creane uno nuovo.",
    how: "Esegui questo comando sulla macchina che ospita Ridealong, poi apri il link che stampa. Ogni link vale una volta sola.",
    fromClone: "Se hai avviato Ridealong da un clone, esegui questo in quella cartella:",
  },
  notFound: {
    title: "Qui non c'è nulla",
    body: "L'indirizzo potrebbe essere sbagliato, oppure ciò che indicava è stato eliminato.",
    action: "Vai alle esecuzioni",
  },
  crashed: {
    title: "Impossibile mostrare questa vista",
    body: "Le esecuzioni proseguono comunque. Ricarica la pagina e, se succede ancora, segnala il messaggio qui sotto.",
    action: "Ricarica",
  },
};
