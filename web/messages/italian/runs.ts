import type { Translation } from "../../../src/protocol/message.ts";
import type { say } from "../../../src/runs/messages.ts";

export default {
  "run.unexpected_error":
    "Ridealong ha incontrato un errore imprevisto; il lavoro fatto finora è conservato. I dettagli sono nel log del server.",
  "run.contents_expired":
    "Il contenuto dei file e la conversazione di questa esecuzione sono scaduti in data {date}, secondo le regole di conservazione del server. Ciò che ha pubblicato è nel repository: avvia una nuova esecuzione per portarlo avanti.",
  "run.no_such_write":
    "Questa esecuzione non ha una scrittura con quell'id. Scegline una dalle sue modifiche.",
  "run.no_such_output":
    "Questa esecuzione non ha un output con quell'id. Prendine uno da un risultato troncato.",
  "run.other_repository":
    "Questa esecuzione lavora su {url}, ma ora le impostazioni indicano un altro repository. Ripristinale, oppure scarica la patch.",
  "run.carried_over": "Il lavoro di questa esecuzione è passato all'esecuzione {runId}. Riparti da quella.",
  "run.still_busy": "Questa esecuzione sta ancora lavorando o pubblicando. Aspetta che finisca.",
  "run.branch_busy":
    "L'esecuzione {runId} sta già lavorando su questo branch. Aspetta che termini, oppure interrompila.",
  "run.plan_unreviewed":
    "Nessuno ha rivisto il piano entro il limite di attesa. Esegui di nuovo, oppure alza il limite di attesa nel profilo.",
  "run.pause_expired":
    "L'esecuzione era in pausa e nessuno l'ha ripresa entro il limite di attesa. Proseguila per portare avanti il lavoro.",
  "limit.minutes":
    "L'esecuzione ha raggiunto il limite di tempo ({#minutes} min). Proseguila, oppure alza il limite nel profilo.",
  "limit.seconds":
    "L'esecuzione ha raggiunto il limite di tempo ({#seconds} s). Proseguila, oppure alza il limite nel profilo.",
  "limit.steps":
    "L'esecuzione ha raggiunto il limite di passi ({#steps}). Proseguila, oppure alza il limite nel profilo.",
  "limit.cost":
    "L'esecuzione ha raggiunto il limite di costo ({cost}). Proseguila, oppure alza il limite nel profilo.",
  "limit.tokens":
    "L'esecuzione ha raggiunto il limite di token ({#tokens}). Proseguila, oppure alza il limite nel profilo.",
  "run.no_files": "Questa esecuzione non ha un repository aperto, quindi non ha file da leggere.",
  "run.commit_gone":
    "Il repository non ha più il commit {commit}, su cui poggia questo lavoro. Le modifiche dell'esecuzione si possono ancora leggere.",
} satisfies Translation<typeof say>;
