import type { Catalogue } from "../translate.ts";

/** Pushing a run's work, and following its pull request. */
export const publishing: Catalogue = {
  "The project's repository was unlinked. Link it again, or download the patch.":
    "Il repository del progetto è stato scollegato. Ricollegalo, oppure scarica la patch.",
  "The base branch already holds these changes, so nothing was pushed.":
    "Il branch di base contiene già queste modifiche, quindi non è stato inviato nulla.",
  "Pushed, but no pull request could be opened. {0}":
    "Il push è riuscito, ma non è stato possibile aprire una pull request. {0, words}",
  "The work is unfinished, but the forge did not take it as a draft.":
    "Il lavoro è incompleto, ma la piattaforma non lo ha accettato come bozza.",
  "Pushed to {0}. Merge that branch into the open pull request, {1}.":
    "Push eseguito su {0}. Unisci quel branch alla pull request aperta, {1}.",
  "The branch kept changing while the work was being pushed. Try again.":
    "Il branch continuava a cambiare durante il push. Riprova.",
  "The branch {0} and its numbered variants all exist. Delete one and try again.":
    "Il branch {0} e le sue varianti numerate esistono già. Eliminane uno e riprova.",
  "These paths clash with {0}: {1}. Download the patch and apply it by hand.":
    "Questi percorsi sono in conflitto con {0}: {1}. Scarica la patch e applicala a mano.",
  "Git would not store {0} as the run left it, so nothing was committed. Continue the run and have that path renamed.":
    "Git non ha salvato {0} come l'ha lasciato l'esecuzione, quindi non è stato creato alcun commit. Prosegui l'esecuzione e fai rinominare quel percorso.",
  "The project is no longer linked to this pull request's repository. Link it again in the project's settings.":
    "Il progetto non è più collegato al repository di questa pull request. Ricollegalo nelle impostazioni del progetto.",
  "This project's repository is a plain git remote, which has no pull requests. Name its forge in the project's settings first.":
    "Il repository di questo progetto è solo git, quindi non ha pull request. Indica prima la sua piattaforma nelle impostazioni del progetto.",
  "The runs behind this pull request are gone, so none can be continued. Start a new run.":
    "Le esecuzioni dietro questa pull request non esistono più, quindi non si possono proseguire. Avvia una nuova esecuzione.",
  "{0}, who started this work, is no longer an editor of this project. Continue the run by hand.":
    "{0}, che ha avviato questo lavoro, non è più editor di questo progetto. Prosegui l'esecuzione a mano.",
};
