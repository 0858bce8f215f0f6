import type { say } from "../../../src/drivers/acp/messages.ts";
import type { Translation } from "../../../src/protocol/message.ts";

export default {
  "acp.needs_shell":
    "{agent} esegue comandi propri, e la shell di questo progetto è disattivata. Un amministratore può attivarla in Controlli, oppure usa un profilo con l'agente integrato.",
  "acp.exited":
    "Il programma dell'agente è terminato a metà del lavoro. Controlla il comando e ciò che ha scritto.\n{output}",
  "acp.nonsense":
    "Il programma dell'agente ha scritto qualcosa che non è Agent Client Protocol. Controlla il comando e gli argomenti in Agenti.",
  "acp.other_version":
    "L'agente parla la versione {theirs} dell'Agent Client Protocol, e Ridealong la {ours}.",
  "acp.error": "L'agente ha segnalato un errore: {reason}",
  "acp.silent":
    "L'agente non ha fatto nulla per {seconds} secondi ed è stato fermato. Prosegui l'esecuzione, oppure concedi nel profilo più tempo a una risposta silenziosa.",
  "acp.no_answer":
    "L'agente non ha concluso un turno entro {seconds} secondi. Controlla il comando e il modello.",
  "acp.no_place":
    "Questo server ha già il numero massimo di agenti esterni al lavoro ({limit}). Riprova quando uno si ferma o termina, oppure aumenta RIDEALONG_MAX_AGENTS.",
  "acp.asked_no_model":
    "L'agente ha concluso il turno senza interrogare il modello. Controlla che usi RIDEALONG_MODEL_URL e che non richieda un accesso.\n{said}",
  "acp.cut_reply":
    "L'ultima risposta del modello è stata troncata, e l'agente si è fermato lì. Aumenta la dimensione dell'output nel profilo, oppure prosegui l'esecuzione.",
  "acp.own_limit":
    "L'agente si è fermato a un proprio limite ({reason}). Prosegui l'esecuzione per farlo continuare.",
  "acp.gave_up": "L'agente ha annullato il proprio turno. Prosegui l'esecuzione per farlo continuare.",
  "acp.no_plan":
    "L'agente non ha mai proposto un piano, quindi non ha potuto modificare nulla. Controlla che sappia usare gli strumenti di Ridealong, oppure prova un altro modello.",
  "acp.flood": "L'agente ha fatto più di {#calls} chiamate in un solo passo ed è stato fermato.",
  "acp.read_only": "Non si può modificare nulla finché il piano non è approvato.",
  "acp.call_failed": "Uno strumento dell'agente non è riuscito. {text}",
  "acp.after_wait": "È stata fatta dopo che l'agente aveva chiesto l'intervento di una persona.",
  "acp.overtaken": "Nel frattempo un controllo ha modificato lo stesso file.",
  "acp.unasked":
    "Le ultime modifiche dell'agente richiedevano un permesso per {paths}. L'esecuzione è terminata prima di poterlo chiedere, quindi nessuna è stata conservata.",
} satisfies Translation<typeof say>;
