import * as account from "./account/strings.ts";
import * as agents from "./agents/strings.ts";
import * as profiles from "./profiles/strings.ts";
import * as projects from "./projects/strings.ts";
import * as providers from "./providers/strings.ts";

export const en = {
  ...account.en,
  ...agents.en,
  ...profiles.en,
  ...projects.en,
  ...providers.en,
  name: "Name",
  save: "Save",
  changedMeanwhile:
    "Someone changed this while you were editing, so nothing was saved. What you typed is still here. Save again to use it.",
  changedTo: "someone has changed it to “{{value}}”",
  changedToNothing: "someone has emptied it",
  changedSomehow: "someone has changed it",
  useTheirs: "Use their version",
  entry: "entry {{number}}: {{fault}}",
  leave: {
    title: "Discard your changes?",
    consequence: "What you typed here is not saved.",
    action: "Discard",
  },
  affects: { title: "Save this change?", consequence: "It also reaches what is listed here." },
  anyway: "Continue anyway",
  removedMeanwhile: "Someone renamed or deleted this while you were editing. Save again to add yours.",
  saved: "Saved",
  older: "Show older",
  editNamed: "Edit {{name}}",
  delete: "Delete",
  deleteNamed: "Delete {{name}}",
  confirmDelete: "Delete “{{name}}”?",
  dependents: {
    title: "What depends on it",
    inTheWay: "It cannot be deleted while a run that has not ended, or a profile, uses it.",
    kinds: { run: "Run, not ended", profile: "Profile", schedule: "Schedule", feedback: "Feedback settings" },
  },
  yaml: {
    import: "Import",
    export: "Export",
    confirm: "Import “{{name}}”?",
  },
  secret: {
    stored: "Stored. Type to replace it",
    removed: "Removed when you save",
    remove: "Remove",
    keep: "Keep",
  },
  test: {
    action: "Test",
    saveFirst: "Save and test",
    results: "Test results",
    passed: "passed",
    failed: "failed",
    skipped: "skipped",
    checks: {
      tool_call: "Tool call",
      turn: "One turn",
      read: "Read",
      push: "Push",
      pull_request: "Pull requests",
    },
  },
};

export const it: typeof en = {
  ...account.it,
  ...agents.it,
  ...profiles.it,
  ...projects.it,
  ...providers.it,
  name: "Nome",
  save: "Salva",
  changedMeanwhile:
    "Qualcuno ha modificato questa voce nel frattempo, quindi non è stato salvato nulla. Ciò che hai scritto è ancora qui. Salva di nuovo per usarlo.",
  changedTo: "qualcuno ha cambiato il valore in «{{value}}»",
  changedToNothing: "qualcuno ha svuotato il campo",
  changedSomehow: "qualcuno ha cambiato il valore",
  useTheirs: "Usa la sua versione",
  entry: "voce {{number}}: {{fault}}",
  leave: {
    title: "Scartare le modifiche?",
    consequence: "Ciò che hai scritto qui non è salvato.",
    action: "Scarta",
  },
  affects: { title: "Salvare questa modifica?", consequence: "Riguarda anche ciò che è elencato qui." },
  anyway: "Prosegui comunque",
  removedMeanwhile:
    "Qualcuno ha rinominato o eliminato questa voce nel frattempo. Salva di nuovo per aggiungere la tua.",
  saved: "Salvato",
  older: "Mostra precedenti",
  editNamed: "Modifica {{name}}",
  delete: "Elimina",
  deleteNamed: "Elimina {{name}}",
  confirmDelete: "Eliminare «{{name}}»?",
  dependents: {
    title: "Che cosa ne dipende",
    inTheWay: "Non si può eliminare finché è in uso in un'esecuzione non terminata o in un profilo.",
    kinds: {
      run: "Esecuzione non terminata",
      profile: "Profilo",
      schedule: "Pianificazione",
      feedback: "Impostazioni del feedback",
    },
  },
  yaml: {
    import: "Importa",
    export: "Esporta",
    confirm: "Importare «{{name}}»?",
  },
  secret: {
    stored: "Valore salvato. Scrivi per sostituirlo",
    removed: "Rimosso al salvataggio",
    remove: "Rimuovi",
    keep: "Mantieni",
  },
  test: {
    action: "Verifica",
    saveFirst: "Salva e verifica",
    results: "Risultati della verifica",
    passed: "verifica superata",
    failed: "verifica fallita",
    skipped: "verifica saltata",
    checks: {
      tool_call: "Chiamata a uno strumento",
      turn: "Un turno",
      read: "Lettura",
      push: "Push",
      pull_request: "Pull request",
    },
  },
};
