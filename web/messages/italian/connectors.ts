import type { say } from "../../../src/connectors/messages.ts";
import type { Translation } from "../../../src/protocol/message.ts";

export default {
  "connector.needs_url_or_command":
    "A un connettore serve un URL (Streamable HTTP) oppure un comando (stdio). Indicane uno solo.",
  "connector.args_without_command":
    "Argomenti e variabili valgono per un comando. Toglili da un connettore che ha un URL.",
  "connector.token_with_command":
    "Un comando non riceve il token. Mettilo in una variabile, con il nome che il programma legge.",
  "connector.all_and_some_projects":
    "Un connettore è per tutti i progetti oppure per quelli elencati. Imposta allProjects su false, o svuota projectIds.",
  "connector.unknown_mask":
    "{mask} è una maschera, e questo connettore non ha un valore che le corrisponda. Scrivi al suo posto il valore vero.",
  "connector.bad_git_url":
    "L'indirizzo git deve essere quello della piattaforma, come https://git.example.com.",
  "connector.bad_repository":
    "Indica il repository come proprietario/nome, ad esempio acme/widgets, senza host né indirizzo.",
  "connector.bad_repository_in_groups":
    "Indica il repository come proprietario/nome o gruppo/sottogruppo/nome, ad esempio acme/widgets, senza host né indirizzo.",
  "connector.no_forge":
    "Il connettore «{name}» non indica una piattaforma, quindi non apre alcun repository. Un amministratore può indicarne una nelle sue impostazioni.",
  "connector.mask_moved":
    "I valori mascherati erano destinati a un altro indirizzo, e non vengono inviati a questo. Scrivi i valori veri al loro posto.",
  "connector.withdrawn":
    "Il connettore {name} non è più aperto a questo progetto. Chiedi a un amministratore di riaprirlo.",
  "connector.tool_gone": "Le impostazioni del connettore sono cambiate, e non offre più {tool}.",
  "connector.deleted": "Il connettore è stato eliminato, quindi l'esecuzione va avanti senza.",
  "connector.deleted_with_repository":
    "Il repository non è raggiungibile, perché il suo connettore è stato eliminato. Serve una nuova esecuzione con un altro connettore per la piattaforma.",

  "connector.not_connected": "Impossibile connettersi. {why}",
  "connector.tools_not_listed": "Impossibile elencare gli strumenti. {why}",
  "connector.call_not_sent": "Non inviata, perché il connettore non è attivo. {why}",
  "connector.call_outcome_unknown":
    "L'esito è sconosciuto: la chiamata potrebbe aver avuto effetto. Controlla prima di ripeterla. {why}",

  "connector.timed_out": "Il server non ha risposto entro {#seconds} s.",
  "connector.timed_out_opening":
    "Il server non ha risposto entro {#seconds} s. Controlla che funzioni, oppure aumenta i secondi per connettersi.",
  "connector.connection_failed":
    "La connessione non è riuscita ({cause}). Controlla le impostazioni del connettore, e che il suo server sia attivo.",
  "connector.cause.reply_ended": "la risposta si è interrotta prima del risultato",
  "connector.answered_error": "Il server ha risposto con un errore: {cause}",
  "connector.not_mcp": "La risposta del server non è MCP. {fix}",
  "connector.no_endpoint": "Il server non ha questo endpoint o questa sessione (HTTP {status}). {fix}",
  "connector.fix.url":
    "Controlla che l'URL sia quello di un endpoint Streamable HTTP, che spesso termina con /mcp.",
  "connector.redirects":
    "Il server reindirizza altrove (HTTP {status}), e il token non viene inoltrato. Come URL, indica l'indirizzo finale.",
  "connector.token_needed":
    "Il server richiede un token. Un amministratore può aggiungerlo nelle impostazioni del connettore.",
  "connector.token_rejected":
    "Il server ha rifiutato il token, che è errato o scaduto. Un amministratore può sostituirlo nelle impostazioni del connettore.",
  "connector.token_lacks_scope":
    "Al token manca l'ambito «{scope}». Un amministratore può concederlo, o sostituire il token nelle impostazioni del connettore.",
  "connector.token_not_allowed":
    "Il server non consente al token di farlo. Un amministratore può dare al token l'ambito che gli manca.",
  "connector.busy": "Il server è occupato o non funziona (HTTP {status}). Riprova più tardi.",
  "connector.refused": "Il server ha rifiutato la richiesta (HTTP {status}).",
  "connector.server_said": "{why} Il suo messaggio: {quote}",

  "connector.program_not_started":
    "Impossibile avviare {command} ({cause}). Indica un programma nel PATH del server o il suo percorso completo, con gli argomenti nel loro campo.",
  "connector.program_exited":
    "Il programma è terminato (codice di uscita {exitCode}). Controlla il comando, gli argomenti e le variabili.",
  "connector.program_killed":
    "Il programma è terminato ({signal}). Controlla il comando, gli argomenti e le variabili.",
  "connector.program_printed": "{why} Ha stampato: {quote}",

  "connector.adapted": "Adattato perché ogni modello lo accetti: {changes}.",
  "connector.change.recursion": "una parte ricorsiva è lasciata libera",
  "connector.change.references": "i suoi riferimenti sono espansi",
  "connector.change.alternatives": "i suoi gruppi alternativi di argomenti sono uniti",
  "connector.change.field_names": "un oggetto con nomi di campo insoliti è descritto a parole",
  "connector.change.renamed": "l'argomento {original} è offerto come {name}",
  "connector.change.many_renamed": "{#count} argomenti sono offerti con altri nomi",

  "connector.dropped.no_name": "Scartato, perché non ha un nome.",
  "connector.dropped.same_name": "Scartato, perché uno strumento precedente ha lo stesso nome.",
  "connector.dropped.schema_unreadable": "Scartato, perché il suo schema di input non è leggibile.",
  "connector.dropped.schema_not_object": "Scartato, perché il suo schema di input non è un oggetto.",
  "connector.dropped.arguments_not_object": "Scartato, perché i suoi argomenti non sono un oggetto.",
  "connector.dropped.schema_too_large":
    "Scartato, perché il suo schema di input è troppo grande o troppo profondo.",
  "connector.dropped.reference_missing":
    "Scartato, perché il suo schema di input fa riferimento a {reference}, che non contiene.",
  "connector.dropped.surplus":
    "Scartato, perché un'esecuzione riceve al massimo {limit} strumenti dei connettori. Fai in modo che il server ne elenchi meno.",
  "connector.dropped.surplus_with_others":
    "Scartato con altri {#others}, perché un'esecuzione riceve al massimo {limit} strumenti dei connettori. Fai in modo che il server ne elenchi meno.",
  "connector.reply_too_large": "La risposta del server era troppo grande per essere letta. {excess}",
  "connector.program_message_too_large":
    "Il programma è stato fermato, perché un suo messaggio era troppo grande. {excess}",
  "connector.list_too_large":
    "Le loro definizioni superano il limite di {#megabytes} MB. Fai in modo che il server ne elenchi meno.",
  "connector.result_malformed":
    "La risposta del server non rispetta MCP, quindi non è stata letta. Segnalalo a chi lo sviluppa: {cause}",
  "connector.session_forgotten":
    "Il server aveva dimenticato la sessione e non ha eseguito la chiamata. Ripetila: avrà una nuova sessione.",
  "connector.oauth_needed":
    "Il server chiede un accesso con OAuth, che Ridealong non può fare. Se accetta anche token API, un amministratore può aggiungerne uno nelle impostazioni del connettore. Altrimenti usa il programma MCP del servizio come comando del connettore.",
  "connector.oauth_or_wrong_token":
    "Il server ha rifiutato il token e chiede un accesso con OAuth, che Ridealong non può fare. Se accetta anche token API, questo è errato o scaduto e un amministratore può sostituirlo. Altrimenti usa il programma MCP del servizio come comando del connettore.",
  "connector.unknown_authority":
    "Il certificato del server è di un'autorità che Ridealong non conosce. Indica il file del certificato di quell'autorità in NODE_EXTRA_CA_CERTS e riavvia Ridealong.",
} satisfies Translation<typeof say>;
