export const en = {
  skip: "Skip to content",
  navigation: "Main",
  sections: {
    runs: "Runs",
    projects: "Projects",
    profiles: "Profiles",
    agents: "Agents",
    providers: "Providers",
    connectors: "Connectors",
    people: "People",
    audit: "Audit",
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
  setPassword: "Set a password",
  getStarted: "Get started",
  theme: "Theme",
  themes: { system: "System", light: "Light", dark: "Dark" },
  language: "Language",
  notFound: {
    title: "Nothing is here",
    body: "The address may be mistyped, what it named may have been deleted, or you may not be a member of its project.",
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
    agents: "Agenti",
    providers: "Provider",
    connectors: "Connettori",
    people: "Persone",
    audit: "Registro",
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
  setPassword: "Imposta una password",
  getStarted: "Per iniziare",
  theme: "Tema",
  themes: { system: "Sistema", light: "Chiaro", dark: "Scuro" },
  language: "Lingua",
  notFound: {
    title: "Qui non c'è nulla",
    body: "L'indirizzo potrebbe essere sbagliato, ciò che indicava potrebbe essere stato eliminato, oppure non fai parte del suo progetto.",
    action: "Vai alle esecuzioni",
  },
  crashed: {
    title: "Impossibile mostrare questa vista",
    body: "Le esecuzioni proseguono comunque. Ricarica la pagina e, se succede ancora, segnala il messaggio qui sotto.",
    action: "Ricarica",
  },
};
