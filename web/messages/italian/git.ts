import type { say } from "../../../src/git/messages.ts";
import type { Translation } from "../../../src/protocol/message.ts";

export default {
  "git.address.forms":
    "Usa un indirizzo https:// o ssh://, git@host:proprietario/nome.git, oppure un percorso assoluto sul server.",
  "git.address.control_character": "L'indirizzo del repository contiene un carattere di controllo. {forms}",
  "git.address.transport": "L'indirizzo del repository indica un trasporto non supportato. {forms}",
  "git.address.unknown_form": "L'indirizzo del repository non è né un URL né un percorso assoluto. {forms}",
  "git.address.invalid_url": "L'indirizzo del repository non è un URL valido. {forms}",
  "git.address.no_host": "L'indirizzo del repository non ha un utente e un host validi. {forms}",
  "git.address.query": "L'indirizzo del repository ha una parte dopo ? o #. Rimuovila.",
  "git.address.not_local":
    "L'indirizzo del repository non è un percorso sul server. Scrivilo come file:///percorso/del/repository.",
  "git.address.secret":
    "L'indirizzo del repository contiene un nome utente, una password o un token. Toglilo, e indica il token a parte.",
  "git.invalid_branch":
    '"{name}" non è un nome di branch valido. Usa lettere, cifre, "-", "_" e "/", come in "docs/setup".',
  "git.no_such_branch":
    "Il repository non ha un branch di nome {branch}. Fanne il push, oppure scegli un altro branch di base, come {defaultBranch}.",
  "git.invalid_commit": '"{id}" non è l\'id completo di un commit.',
  "git.empty_repository": "{url} è vuoto. Fai il push di un primo commit, poi riprova.",
  "git.not_started": "Impossibile avviare git ({cause}). Installalo e mettilo nel PATH del server.",
  "git.too_slow":
    "git {command} non ha finito in {seconds} secondi. Controlla la connessione al repository, poi riprova.",
  "git.too_old_to_merge": "Per aggiornare un branch serve git 2.38 o successivo. Installalo sul server.",
  "git.disk_full": "Il disco del server è pieno. Libera spazio, poi riprova.",
  "git.cache_lost":
    "La copia del repository sul server non ha questo commit o non è leggibile. Riprova: verrà scaricata di nuovo.",
  "history.slow_fetch":
    "La cronologia del repository non è arrivata in {seconds} secondi. Forse è troppo grande, o la connessione troppo lenta.",
  "history.slow_read":
    "La lettura della cronologia ha richiesto più di {seconds} secondi. Forse è troppo grande, o il server troppo occupato.",
  "history.commit_gone":
    "Il repository non ha più il commit {commit}, quindi non se ne può leggere la cronologia.",
  "history.no_such_commit": 'Nella cronologia di questa esecuzione "{id}" non indica un commit preciso.',
  "git.not_writable": "{path} non è scrivibile. Dai l'accesso in scrittura all'utente che esegue il server.",
  "git.not_stored":
    "Git non ha salvato \"{path}\" come l'ha lasciato l'esecuzione, quindi non è stato creato alcun commit. Prosegui l'esecuzione e fai rinominare quel percorso.",
  "git.read_failed": "Impossibile leggere {url}. {cause} Messaggio di git: {output}",
  "git.push_failed": "Impossibile fare il push su {url}. {cause} Messaggio di git: {output}",
  "git.cause.workflow_scope":
    "La modifica tocca .github/workflows. Dai al token l'ambito `workflow` (Workflows: write, per un'app o un token granulare).",
  "git.cause.parent_gone":
    "Il commit su cui si basa il lavoro non è più nel repository. Pubblica a partire dall'ultimo commit del branch.",
  "git.cause.object_format":
    "Il repository identifica i suoi oggetti con SHA-256, e Ridealong funziona solo con SHA-1, il formato predefinito di git. Collegane una copia SHA-1.",
  "git.cause.partial_clone":
    "È un clone parziale, a cui mancano alcuni file. Collega il repository da cui è stato clonato, oppure un clone creato senza --filter.",
  "git.cause.rejected":
    "Il repository ha rifiutato il push. Rispetta o cambia la regola che indica, poi riprova.",
  "git.cause.host_key":
    "La chiave SSH dell'host non è fidata. Aggiungila a ~/.ssh/known_hosts dell'utente che esegue il server.",
  "git.cause.ssh_key":
    "La chiave SSH è stata rifiutata. Dai accesso al repository alla chiave dell'utente che esegue il server.",
  "git.cause.token":
    "Il token è assente, errato, scaduto o senza accesso. Impostane uno con accesso in lettura e scrittura.",
  "git.cause.certificate":
    "Il suo certificato non è fidato. Per un'autorità privata, imposta NODE_EXTRA_CA_CERTS sul server.",
  "git.cause.no_repository":
    "Lì non c'è un repository git, oppure è nascosto a questo account. Controlla l'indirizzo e l'accesso.",
  "git.cause.unreachable":
    "Controlla l'indirizzo, e che il server possa raggiungerlo (HTTPS_PROXY, se serve un proxy).",
} satisfies Translation<typeof say>;
