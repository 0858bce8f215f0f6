import type { say } from "../../../src/feedback/messages.ts";
import type { Translation } from "../../../src/protocol/message.ts";

export default {
  "feedback.unexpected_error":
    "Ridealong ha incontrato un errore imprevisto e riproverà. I dettagli sono nel log del server.",
  "feedback.moved_away":
    "Il progetto non è più collegato al repository di questa pull request. Ricollegalo nelle impostazioni del progetto.",
  "feedback.runs_gone":
    "Le esecuzioni di questa pull request non esistono più, quindi nessuna può essere proseguita. Avviane una nuova.",
  "feedback.starter_gone":
    "{name}, che ha avviato questo lavoro, non è più un editor del progetto. Prosegui l'esecuzione a mano.",
  "feedback.saver_gone":
    "{name}, a cui nome le menzioni sulle issue avviano esecuzioni, non è più un editor del progetto. Salva di nuovo le impostazioni del feedback.",
  "feedback.plain_git":
    "Il repository di questo progetto è un semplice remoto git, che non ha pull request. Indica prima la sua forge nelle impostazioni del progetto.",
} satisfies Translation<typeof say>;
