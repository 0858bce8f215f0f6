export const en = {
  title: "Start your first run",
  description: "An agent works on your repository, and you review its plan and its changes while it happens.",
  sample: {
    title: "No key at hand? Look around first.",
    body: "A scripted agent works on a small real repository. Edit its plan, answer its question and comment on a line. It takes three minutes and costs nothing.",
    action: "Try the sample",
  },
  steps: {
    model: "Choose a model",
    repository: "Link a repository",
    task: "Describe a task",
  },
  change: "Change",
  changeStep: "Change: {{step}}",
  continue: "Continue",
  connect: "Connect",
  existing: {
    profiles: "Use a profile that you have:",
    providers: "Use a provider that you have:",
    projects: "Use a project that you have:",
  },
  editProvider: "Edit key or address",
  otherProvider: "Use another provider",
};

export const it: typeof en = {
  title: "Avvia la tua prima esecuzione",
  description: "Un agente lavora sul tuo repository, e tu ne rivedi il piano e le modifiche mentre accade.",
  sample: {
    title: "Non hai una chiave? Dai prima un'occhiata.",
    body: "Un agente simulato lavora su un piccolo repository vero. Modifica il piano, rispondi alla domanda e commenta una riga. Bastano tre minuti e non costa nulla.",
    action: "Prova l'esempio",
  },
  steps: {
    model: "Scegli un modello",
    repository: "Collega un repository",
    task: "Descrivi un compito",
  },
  change: "Cambia",
  changeStep: "Cambia: {{step}}",
  continue: "Prosegui",
  connect: "Collega",
  existing: {
    profiles: "Usa un profilo che hai già:",
    providers: "Usa un provider che hai già:",
    projects: "Usa un progetto che hai già:",
  },
  editProvider: "Modifica chiave o indirizzo",
  otherProvider: "Usa un altro provider",
};
