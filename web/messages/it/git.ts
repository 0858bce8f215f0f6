import type { Catalogue } from "../translate.ts";

/** Repository addresses, and what goes wrong with git. */
export const git: Catalogue = {
  "Fetching the repository: {0}%": "Scaricamento del repository: {0}%",
  "The repository has no branch named {0}. Push it, or choose another base branch, such as {1}.":
    "Il repository non ha un branch di nome {0}. Fanne il push, oppure scegli un altro branch di base, come {1}.",
  "This project has no repository. Link one in its settings.":
    "Questo progetto non ha un repository. Collegane uno nelle sue impostazioni.",
  "This project has runs that have not ended. Cancel them or let them end first.":
    "Questo progetto ha esecuzioni non terminate. Annullale, o aspetta che terminino.",
  "Only an admin may link a repository by local path or ssh, which use the server's own files and keys. Give its https address, or ask an admin.":
    "Solo un amministratore può collegare un repository con un percorso locale o ssh, che usano i file e le chiavi del server. Indica il suo indirizzo https, oppure chiedi a un amministratore.",
  "This project's set-up runs the base branch's code with the server's network, so only an admin may choose another repository or base branch. Ask one.":
    "La preparazione di questo progetto esegue il codice del branch di base con la rete del server, quindi solo un amministratore può scegliere un altro repository o branch di base. Chiedi che lo faccia per te.",
  "The repository address {0}": "L'indirizzo del repository {0, words}",
  "Use an https:// or ssh:// address, git@host:owner/name.git, or an absolute path on the server.":
    "Usa un indirizzo https:// o ssh://, git@host:proprietario/nome.git, oppure un percorso assoluto sul server.",
  "holds a control character. {0}": "contiene un carattere di controllo. {0, words}",
  "names a transport that is not supported. {0}": "indica un trasporto non supportato. {0, words}",
  "is neither a URL nor an absolute path. {0}": "non è né un URL né un percorso assoluto. {0, words}",
  "is not a valid URL. {0}": "non è un URL valido. {0, words}",
  "has a part after ? or #. Remove that part.": "ha una parte dopo ? o #. Rimuovila.",
  "has no valid user and host. {0}": "non ha un utente e un host validi. {0, words}",
  "is not a path on the server. Write it as file:///path/to/repository.":
    "non è un percorso sul server. Scrivilo come file:///percorso/del/repository.",
  "holds a user name, password or token. Remove it, and give the token separately.":
    "contiene un nome utente, una password o un token. Toglilo, e indica il token a parte.",
  '{0} is not a valid branch name. Use letters, digits, "-", "_" and "/", as in "docs/setup".':
    '{0} non è un nome di branch valido. Usa lettere, cifre, "-", "_" e "/", come in "docs/setup".',
  "Git could not be started ({0}). Install git and put it on the server's PATH.":
    "Impossibile avviare git ({0}). Installalo e mettilo nel PATH del server.",
  "git {0} did not finish in {1} seconds. Check the connection to the repository, then try again.":
    "git {0} non ha finito in {1, number} secondi. Controlla la connessione al repository, poi riprova.",
  "Work on a large file took over {0} seconds. Try again, or split the file.":
    "L'elaborazione di un file grande ha richiesto più di {0} secondi. Riprova, oppure dividi il file.",
  "{0} is not a full commit id.": "{0} non è l'id completo di un commit.",
  "The server's copy of the repository lacks this commit or cannot be read. Try again, which fetches it anew.":
    "La copia del repository sul server non ha questo commit o non è leggibile. Riprova: verrà scaricata di nuovo.",
  "{0} is not writable. Give the user who runs the server write access to it.":
    "{0} non è scrivibile. Dai l'accesso in scrittura all'utente che esegue il server.",
  "Could not read {0}. {1} Git said: {2}": "Impossibile leggere {0}. {1, words} Messaggio di git: {2}",
  "Could not push to {0}. {1} Git said: {2}":
    "Impossibile fare il push su {0}. {1, words} Messaggio di git: {2}",
  "The change touches .github/workflows. Give the token the `workflow` scope (Workflows: write, for an app or a fine-grained token).":
    "La modifica tocca .github/workflows. Dai al token l'ambito `workflow` (Workflows: write, per un'app o un token granulare).",
  "The commit that the work builds on is no longer in the repository. Publish on the branch's tip.":
    "Il commit su cui si basa il lavoro non è più nel repository. Pubblica a partire dall'ultimo commit del branch.",
  "The repository refused the push. Meet or change the rule that it names, then try again.":
    "Il repository ha rifiutato il push. Rispetta o cambia la regola che indica, poi riprova.",
  "The host's SSH key is not trusted. Add it to ~/.ssh/known_hosts of the user who runs the server.":
    "La chiave SSH dell'host non è fidata. Aggiungila a ~/.ssh/known_hosts dell'utente che esegue il server.",
  "The SSH key was refused. Give the key of the user who runs the server access to the repository.":
    "La chiave SSH è stata rifiutata. Dai accesso al repository alla chiave dell'utente che esegue il server.",
  "The token is missing, wrong, expired or lacks access. Set a token that can read and write it.":
    "Il token è assente, errato, scaduto o senza accesso. Impostane uno con accesso in lettura e scrittura.",
  "Its certificate is not trusted. For a private authority, set NODE_EXTRA_CA_CERTS on the server.":
    "Il suo certificato non è fidato. Per un'autorità privata, imposta NODE_EXTRA_CA_CERTS sul server.",
  "There is no git repository there, or it is hidden from this account. Check the address and access.":
    "Lì non c'è un repository git, oppure è nascosto a questo account. Controlla l'indirizzo e l'accesso.",
  "Check the address, and that the server can reach it (HTTPS_PROXY, if it needs a proxy).":
    "Controlla l'indirizzo, e che il server possa raggiungerlo (HTTPS_PROXY, se serve un proxy).",
  "{0} is empty. Push a first commit to it, then try again.":
    "{0} è vuoto. Fai il push di un primo commit, poi riprova.",
};
