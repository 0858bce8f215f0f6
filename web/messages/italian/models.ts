import type { say } from "../../../src/models/messages.ts";
import type { Translation } from "../../../src/protocol/message.ts";

export default {
  "model.bad_base_url":
    "Al provider serve un URL di base come http://localhost:11434/v1, senza password né query.",
  "model.no_key": "Il provider non ha una chiave API. Aggiungine una nelle sue impostazioni.",
  "model.malformed_key":
    "La chiave API del provider contiene un carattere che nessuna chiave ha. Incollala di nuovo.",
  "model.not_asked": "Impossibile interrogare il modello: {cause}",

  "model.unreachable":
    "Impossibile connettersi a {url}: {cause} Controlla l'URL di base, che il server sia attivo e, se serve un proxy, HTTPS_PROXY.",
  "model.untrusted_certificate":
    "Impossibile connettersi a {url}: {cause} Se il suo certificato è firmato da un'autorità privata, avvia Ridealong indicando in NODE_EXTRA_CA_CERTS il file PEM di quell'autorità.",
  "model.tls_failed":
    "Impossibile connettersi a {url}: {cause} Se il server usa HTTP in chiaro, scrivi http:// nell'URL di base.",
  "model.connection_broke": "La connessione al modello si è interrotta: {cause}",
  "model.stalled": "Il modello non ha inviato nulla per {#seconds} s.",
  "model.reply_unreadable": "La risposta del modello era incompleta o illeggibile.",
  "model.reply_unfinished": "La risposta del modello si è interrotta prima della fine.",
  "model.reply_broken_off": "Il provider ha interrotto la risposta: {cause}",
  "model.busy": "Il provider ha risposto {status}: {cause}",
  "model.retries_used_up":
    "{failure} Con un altro tentativo l'attesa supererebbe i {minutes} minuti. Prosegui quando il provider torna disponibile.",
  "model.quota_used_up":
    "La quota o il limite di spesa del provider sono esauriti: {cause} Alza il limite o aggiungi credito, poi prosegui.",
  "model.request_overflowed": "La richiesta non entra nel contesto del modello: {cause}",
  "model.reply_overflowed": "La risposta ha raggiunto la fine del contesto del modello.",
  "model.conversation_dropped":
    "Il server ha letto solo {#counted} token di una conversazione che ne ha almeno {#least}, e ha scartato il resto senza dirlo. Dagli un contesto più ampio (per Ollama, OLLAMA_CONTEXT_LENGTH=64000 o più), imposta la stessa dimensione del contesto nel profilo, poi prosegui.",
  "model.against_policy":
    "Il provider ha rifiutato questa conversazione in base alle sue regole d'uso: {cause} Riformula il compito, oppure scegli un altro modello.",
  "model.refused": "Il provider ha risposto {status}: {cause} {fix}",
  "model.cause.web_page": "una pagina web.",
  "model.cause.none": "nessun motivo indicato.",

  "model.fix.key": "Controlla la chiave API nelle impostazioni del provider.",
  "model.fix.key_rights":
    "Controlla la chiave API nelle impostazioni del provider. Deve essere abilitata a usare questo modello.",
  "model.fix.workspace":
    "Nelle impostazioni del provider, indica nell'intestazione anthropic-workspace-id l'id di un workspace che questa chiave può usare.",
  "model.fix.vllm": "Avvia vLLM con --enable-auto-tool-choice e il --tool-call-parser di questo modello.",
  "model.fix.llama_server": "Avvia llama-server con --jinja.",
  "model.fix.tools": "Scegli un modello che sappia chiamare gli strumenti.",
  "model.fix.context_size": "Riduci la dimensione del contesto nel profilo, oppure fai alzare il limite.",
  "model.fix.profile":
    "Confronta il modello, il livello di ragionamento e la dimensione dell'output del profilo con ciò che offre il provider.",
  "model.fix.model_id": "Controlla l'id del modello nel profilo.",
  "model.fix.base_url": "Controlla il tipo e l'URL di base del provider.",
  "model.fix.base_url_version":
    "Controlla il tipo del provider e il suo URL di base, che di solito termina con /v1: prova {url}/v1.",

  "model.relay.wrong_token":
    "L'agente ha interrogato il modello senza il token di questa esecuzione. Deve inviare RIDEALONG_MODEL_TOKEN come chiave API.",
  "model.relay.route":
    "L'agente ha inviato {route}, che Ridealong non inoltra a questo tipo di provider. Scegli un provider con cui l'agente sappia parlare.",
  "model.relay.other_model":
    "L'agente ha chiesto il modello \"{asked}\", ma questa esecuzione può usare solo {model}. Imposta l'agente in modo che usi il modello del profilo.",
  "model.relay.not_allowed":
    "La richiesta dell'agente al modello contiene qualcosa che Ridealong non inoltra ({part}). Disattivalo nell'agente.",
  "model.relay.unreadable":
    "La richiesta dell'agente al modello non è un oggetto JSON entro i limiti. Controlla il comando e la versione dell'agente.",
  "model.relay.too_large":
    "La richiesta dell'agente al modello supera {megabytes} MB. Continua l'esecuzione, così inizia una nuova conversazione.",
  "model.relay.too_many":
    "L'agente ha più di {limit} richieste al modello aperte insieme. Fagli usare meno sottoagenti.",
  "model.relay.stopped": "Ridealong ha fermato questa richiesta al modello.",

  "model.no_list":
    "{url} non ha fornito l'elenco dei modelli. Controlla l'URL di base, oppure scrivi l'id del modello.",
  "model.no_list_in_time":
    "{url} non ha fornito in tempo l'elenco dei modelli. Controlla l'URL di base, oppure scrivi l'id del modello.",
  "model.test.overflowed":
    "{failure} Riduci la dimensione dell'output, oppure dai al modello un contesto più ampio.",
  "model.test.second_turn":
    "Il modello ha chiamato lo strumento, ma la richiesta con il suo risultato non è riuscita. {failure}",
  "model.test.cut":
    "Il modello ha esaurito l'output prima di chiamare uno strumento. Aumenta la dimensione dell'output.",
  "model.test.no_tool_call":
    "Il modello ha risposto senza chiamare uno strumento. Scegline uno che sappia farlo e, se il server è tuo, attiva le chiamate agli strumenti.",
} satisfies Translation<typeof say>;
