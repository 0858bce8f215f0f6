import type { Translation } from "../../../src/protocol/message.ts";
import type { say } from "../../../src/review/messages.ts";

export default {
  "run.ended": "Questa esecuzione è terminata. Usa Prosegui per portarla avanti.",
  "run.publishing":
    "L'agente ha finito e il suo lavoro è in pubblicazione. Usa Prosegui quando l'esecuzione sarà terminata.",
  "run.not_held":
    "Questa esecuzione non è in attesa di approvazione. Per approvarne il piano, usa plan/approve.",
  "run.already_paused":
    "{name} ha già messo in pausa questa esecuzione. Riprendila per far proseguire l'agente.",
  "run.not_paused": "Questa esecuzione non è in pausa, quindi non c'è nulla da riprendere.",
  "run.not_waiting": "Questa esecuzione non attende nessuno, quindi non c'è nulla da prolungare.",
  "run.no_offered_edits": "Questa esecuzione non ha modifiche all'architettura in attesa di una persona.",
  "run.offered_edits_stale":
    "Il modello dell'architettura è cambiato, e queste modifiche non sono più applicabili. Falle a mano. {why}",
  "gate.shut": "Nulla può cambiare finché il piano non è approvato.",
  "command.no_shell":
    "Non è possibile eseguire comandi: la shell di questo progetto è disattivata, oppure il server non ha una sandbox.",
  "command.cut_off":
    "Il comando si è interrotto all'arresto del server. Nessuna sua modifica è stata conservata, e non è stato rieseguito.",
  "write.in_the_way": "{path} deve restare, e occupa il posto di questo file.",
  "plan.old_revision": "La revisione {revision} non è il piano attuale. Rivedi la revisione {current}.",
  "plan.already_approved": "{name} ha già approvato questo piano. Per cambiare rotta, guida l'agente.",
  "plan.not_waiting": "Nessun piano attende una revisione. Aspetta che l'agente ne proponga uno.",
  "plan.all_removed":
    "Tutti i passi di questo piano sono stati rimossi in una revisione precedente. Indica quelli da ripristinare, oppure richiedi modifiche.",
  "plan.unknown_step_id":
    "Nessun passo di questo piano ha l'id {id}, oppure l'id è ripetuto. Per un passo nuovo, ometti l'id.",
  "plan.not_in_force": "Non c'è un piano in vigore da aggiornare.",
  "plan.no_such_step": "Il passo {step} non esiste. Il piano ha i passi da 1 a {last}.",
  "question.not_found":
    "Questa esecuzione non ha una domanda con quell'id. Usa l'id nel campo `question` dell'esecuzione.",
  "question.already_answered":
    "{name} ha già risposto a questa domanda. Per aggiungere qualcosa, guida l'agente.",
  "question.too_late":
    "Il tempo per rispondere è scaduto e l'agente è andato avanti. Puoi guidarlo con un messaggio.",
  "question.too_many": "Un'esecuzione può fare {limit} domande, e questa le ha già fatte.",
  "held.not_found":
    "Questa esecuzione non ha una scrittura in sospeso con quell'id. Usa l'id nel campo `heldWrite` dell'esecuzione.",
  "held.already_allowed": "Questa scrittura è già stata consentita. Per cambiare rotta, guida l'agente.",
  "held.already_refused": "Questa scrittura è già stata rifiutata. Per cambiare rotta, guida l'agente.",
  "held.already_unanswered":
    "Questa scrittura non ha avuto risposta ed è stata rifiutata. Per cambiare rotta, guida l'agente.",
  "permit.refused":
    "La scrittura in {paths} richiedeva un permesso oltre il piano approvato, e una persona l'ha rifiutata.",
  "permit.unanswered":
    "La scrittura in {paths} richiedeva un permesso oltre il piano approvato, e nessuno ha risposto.",
  "comment.not_found": "Questa esecuzione non ha un commento con quell'id. Scegline uno tra i suoi commenti.",
  "comment.on_attempt":
    "Una scrittura bloccata o in sospeso non si può commentare, perché non è mai arrivata nel file. Puoi guidare l'agente.",
  "comment.no_line_after":
    "In {path} non c'è la riga {line} dopo quella scrittura: le righe di testo sono {lines}. Controlla la riga e il lato.",
  "comment.no_line_before":
    "In {path} non c'è la riga {line} prima di quella scrittura: le righe di testo sono {lines}. Controlla la riga e il lato.",
  "comment.bad_range":
    "Un commento copre da 1 a {limit} righe, da `line` fino a `endLine`. Controlla i due valori.",
  "comment.not_a_note":
    "Si può scartare solo una nota per il seguito. Per ritirare un commento, guida l'agente.",
  "comment.already_resolved": "Questo commento è già risolto.",
  "comment.gone":
    "La scrittura di questo commento è stata abbandonata, oppure il commento è passato a un'esecuzione successiva. Scrivine uno nuovo.",
  "comment.still_open": "Questo commento è ancora aperto.",
  "comment.never_sent": "All'agente non è stato inviato alcun commento {id}.",
  "comment.no_later_write":
    "La risposta indica una scrittura che non è stata fatta dopo la lettura del commento.",
  "comment.no_file_named": "Indica in quale file sono le righe, con `writeId` o `path`.",
  "comment.no_such_file":
    "Questa esecuzione non ha un file {path}, oppure il Guard lo nasconde. Indica il percorso completo dalla radice del repository.",
  "comment.no_line": "Non c'è la riga {line} in {path}: le righe di testo sono {lines}. Controlla la riga.",
  "suggestion.text": "Il suggerimento",
  "suggestion.as_question": "Un suggerimento è una modifica, non una domanda. Togli `kind` o `suggestion`.",
  "suggestion.on_removed":
    "Queste righe sono state rimosse, quindi un suggerimento non ha nulla da sostituire. Chiedi la modifica a parole.",
  "suggestion.on_masked":
    "Parte di queste righe è mascherata perché è un segreto, e un suggerimento la sovrascriverebbe. Chiedi la modifica a parole.",
  "suggestion.unchanged": "Il suggerimento è uguale alle righe che sostituisce. Prima modifica qualcosa.",
  "suggestion.lines_changed": "Le sue righe sono cambiate da quando è stato scritto.",
  "suggestion.blocked": "Il Guard lo ha bloccato: {rules}.",
  "continue.profile_deleted":
    "Il profilo di questa esecuzione, «{name}», è stato eliminato. Proseguila con un altro profilo.",
  "continue.not_ended":
    "Questa esecuzione non è terminata, quindi non si può proseguire. Guida l'agente, oppure aspetta che termini.",
  "continue.nothing":
    "Non c'è nulla con cui proseguire. Dai delle istruzioni, oppure prima tieni un commento per il seguito.",
  "continue.no_branch":
    "Questa esecuzione non ha un branch da aggiornare. Pubblicala prima, oppure proseguila: ripartirà dalla base più recente.",
  "continue.note_gone":
    "Una delle note indicate nel frattempo è stata inviata, risolta o scartata. Ricontrolla le note.",
  "rewind.no_step":
    "Quella scrittura è stata ereditata, suggerita o è solo rimasta in sospeso, quindi non l'ha fatta un passo di questa esecuzione. Scegline un'altra.",
  "rewind.built_on":
    "Nel frattempo l'esecuzione {runId} è partita da questa, e il suo lavoro resterebbe. Torna indietro in quella, oppure proseguila.",
  "rewind.profile_deleted":
    "In questa esecuzione non si può tornare indietro, perché il suo profilo, «{name}», è stato eliminato. Usa Prosegui, scegli lì un altro profilo e indica che cosa annullare.",
  "fixer.not_applied": "Modificherebbe ancora {paths}.",
  "version.not_named": "Indica il file con writeId, oppure con path se l'esecuzione non lo ha modificato.",
  "version.no_such_file": "Qui non c'è un file {path}, oppure è nascosto. Controlla il percorso.",
  "version.only_attempted": "Quella modifica non è mai arrivata nel file. Indicane una che è arrivata.",
  "version.unknown_content":
    "Nessuna modifica di questa esecuzione ha sostituito un contenuto con quell'hash, e non ne hai visto uno. Prendi un hash dalle modifiche dell'esecuzione.",
  "version.not_an_image": "Quel lato del diff non è un'immagine. Leggi il diff.",
} satisfies Translation<typeof say>;
