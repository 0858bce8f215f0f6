export const en = {
  title: "Checks",
  description:
    "Commands that the agent runs by name, on a throwaway copy, in a sandbox with no network and no credentials.",
  off: "This server has no sandbox, so no check runs. What you save here is kept for when it has one.",
  new: "New check",
  add: "Add check",
  edit: "Edit check",
  empty:
    "No checks yet. Add your build, tests or linter, so that the agent can tell whether its work passes.",
  deleting: "The agent can no longer run it.",
  command: "Command",
  commandHint: "Run by /bin/sh. Exit code 0 passes.",
  folder: "Folder",
  root: "The repository's root",
  inFolder: "In {{folder}}",
  required: "Required",
  requiredHint:
    "Runs before publishing. A failure goes back to the agent, twice at most, and then makes the pull request a draft.",
  fixer: "Fixer",
  fixerHint: "Its changes to files are kept, and pass the Guard and the plan like any other write.",
  timeout: "Time limit, in seconds",
  memory: "Memory limit, in MB",
  setup: {
    title: "Set-up",
    description:
      "Installs what the checks need. It has the network, so it runs only on the base branch, never on what an agent wrote.",
    command: "Set-up command",
    hint: "Optional. It runs again when it or a lock file changes. A dependency that the agent adds is not installed.",
  },
};

export const it: typeof en = {
  title: "Controlli",
  description:
    "Comandi che l'agente esegue per nome, su una copia usa e getta, in una sandbox senza rete né credenziali.",
  off: "Questo server non ha una sandbox, quindi nessun controllo viene eseguito. Ciò che salvi qui resta per quando l'avrà.",
  new: "Nuovo controllo",
  add: "Aggiungi il controllo",
  edit: "Modifica il controllo",
  empty:
    "Ancora nessun controllo. Aggiungi build, test o linter, così l'agente sa se il suo lavoro li supera.",
  deleting: "L'agente non potrà più eseguirlo.",
  command: "Comando",
  commandHint: "Eseguito da /bin/sh. Con codice di uscita 0 è superato.",
  folder: "Cartella",
  root: "La radice del repository",
  inFolder: "In {{folder}}",
  required: "Obbligatorio",
  requiredHint:
    "Eseguito prima di pubblicare. Un fallimento torna all'agente al massimo due volte, poi rende la pull request una bozza.",
  fixer: "Correttore",
  fixerHint: "Le sue modifiche ai file restano, e passano dal Guard e dal piano come ogni altra scrittura.",
  timeout: "Limite di tempo, in secondi",
  memory: "Limite di memoria, in MB",
  setup: {
    title: "Preparazione",
    description:
      "Installa ciò che serve ai controlli. Ha la rete, quindi gira solo sul branch di base, mai su ciò che ha scritto un agente.",
    command: "Comando di preparazione",
    hint: "Facoltativo. Viene rieseguito quando cambia, o cambia un file di lock. Una dipendenza aggiunta dall'agente non viene installata.",
  },
};
