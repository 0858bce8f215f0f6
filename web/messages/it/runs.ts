import type { Catalogue } from "../translate.ts";

/** A run's limits, and the commands that review it. */
export const runs: Catalogue = {
  "The task and its instructions alone do not fit in the model's context. Shorten them, or choose a model with a larger context.":
    "Il compito e le sue istruzioni, da soli, non entrano nel contesto del modello. Accorciali, oppure scegli un modello con un contesto più ampio.",
  "The run reached its {0}. Continue it, or raise the limit in the profile.":
    "L'esecuzione ha raggiunto il {0, words}. Proseguila, oppure alza il limite nel profilo.",
  "step limit of {0}": "limite di passi ({0, number})",
  "cost limit of ${0}": "limite di costo ({0, number} $)",
  "time limit of {0}": "limite di tempo ({0})",
  "The model gave {0} empty or cut-off replies in a row. Check that it can call tools, or raise the profile's output size.":
    "Il modello ha dato {0} risposte vuote o troncate di fila. Controlla che sappia chiamare gli strumenti, oppure aumenta la dimensione dell'output nel profilo.",
  "The agent was stuck in a loop: it repeated a call {0} times with the same result. Continue the run with a hint.":
    "L'agente girava a vuoto: ha ripetuto una chiamata {0} volte con lo stesso risultato. Prosegui l'esecuzione con un suggerimento.",
  "The model refused to go on. Reword the task, or try another model.":
    "Il modello si è rifiutato di andare avanti. Riformula il compito, oppure prova un altro modello.",
  "It did not finish. {0}": "Non è arrivata alla fine. {0, words}",
  "A person cancelled it.": "Una persona l'ha annullata.",
  "{0} already answered this question. To add something, steer the agent.":
    "{0} ha già risposto a questa domanda. Per aggiungere qualcosa, guida l'agente.",
  "The time to answer has passed and the agent went on. Steer it instead.":
    "Il tempo per rispondere è scaduto e l'agente è andato avanti. Puoi guidarlo con un messaggio.",
  "This write {0}. To change course, steer the agent.":
    "Questa scrittura {0, words}. Per cambiare rotta, guida l'agente.",
  "went unanswered and was refused": "non ha avuto risposta ed è stata rifiutata",
  "was already allowed": "è già stata consentita",
  "was already refused": "è già stata rifiutata",
  "This run is not awaiting approval. To approve its plan, use plan/approve.":
    "Questa esecuzione non è in attesa di approvazione. Per approvarne il piano, usa plan/approve.",
  "This run is not waiting for anyone, so there is nothing to extend.":
    "Questa esecuzione non attende nessuno, quindi non c'è nulla da prolungare.",
  "This run changed no file, so there is nothing to publish.":
    "Questa esecuzione non ha modificato file, quindi non c'è nulla da pubblicare.",
  "This run's work is already published. Continue the run to add to it.":
    "Il lavoro di questa esecuzione è già pubblicato. Proseguila per aggiungere altro.",
  "This run has ended. Use Continue to take it further.":
    "Questa esecuzione è terminata. Usa Prosegui per portarla avanti.",
  "The agent has finished and its work is being published. Use Continue once the run has ended.":
    "L'agente ha finito e il suo lavoro è in pubblicazione. Usa Prosegui quando l'esecuzione sarà terminata.",
  "Revision {0} is not the current plan. Review revision {1} instead.":
    "La revisione {0} non è il piano attuale. Rivedi la revisione {1}.",
  "{0} already approved this plan. To change course, steer the agent.":
    "{0} ha già approvato questo piano. Per cambiare rotta, guida l'agente.",
  "No plan is waiting for review. Wait for the agent to propose one.":
    "Nessun piano attende una revisione. Aspetta che l'agente ne proponga uno.",
  "a plan needs at least one step": "un piano deve avere almeno un passo",
  "a plan has at most {0} steps; merge or remove some":
    "un piano ha al massimo {0} passi; uniscine o rimuovine alcuni",
  "A blocked or held write takes no comments, because it never reached the file. Steer the agent instead.":
    "Una scrittura bloccata o in sospeso non si può commentare, perché non è mai arrivata nel file. Puoi guidare l'agente.",
  "Only a follow-up note can be discarded. To take back a comment, steer the agent.":
    "Si può scartare solo una nota per il seguito. Per ritirare un commento, guida l'agente.",
  "This comment is already resolved.": "Questo commento è già risolto.",
  "This comment's write was abandoned, or a later run took the comment over. Write a new one.":
    "La scrittura di questo commento è stata abbandonata, oppure il commento è passato a un'esecuzione successiva. Scrivine uno nuovo.",
  "This comment is still open.": "Questo commento è ancora aperto.",
  "This run's file contents and conversation expired on {0}, under the server's retention settings. What it published is in the repository; start a new run to take that further.":
    "Il contenuto dei file e la conversazione di questa esecuzione sono scaduti in data {0}, secondo le regole di conservazione del server. Ciò che ha pubblicato è nel repository: avvia una nuova esecuzione per portarlo avanti.",
  "This run has no write with that id. Take one from the run's changes.":
    "Questa esecuzione non ha una scrittura con quell'id. Scegline una dalle sue modifiche.",
  "This run works on {0}, and the settings now name another repository. Change them back, or download the patch.":
    "Questa esecuzione lavora su {0}, ma ora le impostazioni indicano un altro repository. Ripristinale, oppure scarica la patch.",
  "That write was carried over or only held, so no step of this run made it. Choose another write.":
    "Quella scrittura è stata ereditata o è solo rimasta in sospeso, quindi non l'ha fatta un passo di questa esecuzione. Scegline un'altra.",
  "Run {0} has built on this one since, and its work would stay. Rewind that run, or continue it.":
    "Nel frattempo l'esecuzione {0} è partita da questa, e il suo lavoro resterebbe. Torna indietro in quella, oppure proseguila.",
  "This run has not ended, so it cannot be continued. Steer it, or wait for it to end.":
    "Questa esecuzione non è terminata, quindi non si può proseguire. Guida l'agente, oppure aspetta che termini.",
  "There is nothing to continue with. Give instructions, or keep a comment for follow-up first.":
    "Non c'è nulla con cui proseguire. Dai delle istruzioni, oppure tieni prima un commento per il seguito.",
  "This run's work was carried over into run {0}. Go on from that one.":
    "Il lavoro di questa esecuzione è passato all'esecuzione {0}. Prosegui da quella.",
  "This run is still working or publishing. Wait for it to finish.":
    "Questa esecuzione sta ancora lavorando o pubblicando. Aspetta che finisca.",
  "Run {0} is already working on this branch. Wait for it to end, or cancel it.":
    "L'esecuzione {0} sta già lavorando su questo branch. Aspetta che termini, oppure annullala.",
  "Nobody reviewed the plan before the wait limit. Run it again, or raise the wait limit in the profile.":
    "Nessuno ha rivisto il piano entro il limite di attesa. Esegui di nuovo, oppure alza il limite di attesa nel profilo.",
  "This run has no forge connector to open a repository with.":
    "Questa esecuzione non ha un connettore di piattaforma con cui aprire un repository.",
  "The earlier run opened {0} through a connector, and none of this run's reaches it. Continue again, with one that does.":
    "L'esecuzione precedente ha aperto {0} tramite un connettore, e nessuno di quelli attuali lo raggiunge. Prosegui di nuovo, con uno che lo raggiunga.",
};
