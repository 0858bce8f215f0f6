import type { say } from "../../../src/drivers/messages.ts";
import type { Translation } from "../../../src/protocol/message.ts";

export default {
  "agent.prompt_too_large":
    "Il compito e le sue istruzioni, da soli, non entrano nel contesto del modello. Accorciali, oppure scegli un modello con un contesto più ampio.",
  "agent.no_room":
    "Il compito, le sue istruzioni e gli strumenti occupano circa {#prompt} dei {#context} token del contesto del modello, e non resta spazio per lavorare. Accorciali, oppure scegli un modello con un contesto più ampio.",
  "agent.idle":
    "Il modello ha dato {replies} risposte vuote o troncate di fila. Controlla che sappia chiamare gli strumenti, oppure aumenta la dimensione dell'output nel profilo.",
  "agent.looping":
    "L'agente girava a vuoto: ha ripetuto una chiamata {times} volte con lo stesso risultato. Prosegui l'esecuzione con un suggerimento.",
  "agent.refused":
    "Il modello si è rifiutato di andare avanti. Riformula il compito, oppure prova un altro modello.",
  "call.not_found": "Questa esecuzione non ha una chiamata del genere. Prendi `call` da uno dei suoi eventi.",
  "call.unknown_tool": "Non esiste uno strumento chiamato {tool}.",
  "call.tool_down": "{tool} ora non è disponibile, perché il suo connettore non risponde o non lo offre più.",
  "call.outcome_unknown":
    "Esito sconosciuto: il server si è fermato durante questa chiamata, che non è stata ripetuta.",
  "call.skipped":
    "Non eseguita, perché una chiamata precedente della stessa risposta ha sospeso o concluso il turno.",
  "call.cut_off":
    "Non eseguita: la risposta è stata troncata prima che le chiamate fossero complete, e non è stato scritto nulla.",
  "call.malformed": "Non eseguita: la risposta conteneva una chiamata malformata.",
  "call.not_json":
    "Non eseguita: gli argomenti non sono JSON valido e potrebbero essere troncati. Non è stato scritto nulla.",
  "call.over_limit": "Non eseguita, e non è stato scritto nulla. {excess}",
  "call.not_an_object": "Non eseguita: gli argomenti devono essere un oggetto JSON.",
  "call.bad_arguments": "Non eseguita: argomenti errati per {tool}. {faults}",
  "call.blocked": "Il Guard ha bloccato la scrittura in {paths}.",
  "call.no_repository": "Nessun repository è aperto.",
  "call.repository_open": "Un repository è già aperto, e un'esecuzione lavora su uno solo.",
  "call.around_workspace":
    "I repository si modificano solo attraverso uno spazio di lavoro, dove il Guard controlla ogni scrittura.",
  "call.history_withheld":
    "La cronologia di {path} non viene mostrata, perché può contenere ciò che le regole del progetto nascondono all'agente.",
  "call.no_past_file": "Nel commit {commit} non c'è un file {path}.",
  "call.no_such_check": "Non esiste un controllo chiamato {name}.",
  "call.connector_error": "{text}",
  "write.drops_unread":
    "Non è stato scritto nulla: andrebbero perse {count} delle {total} righe di {path} senza che siano state lette (righe {lines}).",
  "write.drops_most":
    "Non è stato scritto nulla: andrebbero perse {count} delle {total} righe di {path}, che resterebbe con {left}.",
  "write.replaces_deleted":
    "Non è stato scritto nulla: {path} è stato eliminato in questa esecuzione, e tornerebbe senza {count} delle sue {total} righe.",
  "write.copied":
    'Non è stato scritto nulla in {path}: "{text}" contiene ciò che Ridealong ha aggiunto nel mostrare il testo.',
  "write.seems_copied":
    'Non è stato scritto nulla in {path}: "{text}" somiglia a ciò che Ridealong aggiunge quando mostra un testo.',
} satisfies Translation<typeof say>;
