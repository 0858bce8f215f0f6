import type { say } from "../../../src/forges/messages.ts";
import type { Translation } from "../../../src/protocol/message.ts";

export default {
  "forge.address.no_owner":
    "L'indirizzo del repository non termina con proprietario/nome. Usa quello che daresti a git clone.",
  "forge.address.invalid_api":
    "L'indirizzo dell'API deve essere http(s), senza utente, password o query. Correggilo, o lascialo vuoto.",
  "forge.address.no_host":
    "L'indirizzo del repository non indica un host, quindi l'API della piattaforma non si trova. Indica l'indirizzo dell'API, oppure scegli Solo git.",
  "forge.address.not_bitbucket_cloud":
    "{host} non è Bitbucket Cloud. Indica l'indirizzo dell'API, oppure scegli Solo git per Bitbucket Data Center.",
  "forge.token_malformed":
    "Il token contiene uno spazio o un carattere che nessun token ha. Copialo di nuovo.",
  "forge.token_missing":
    "{forge} richiede un token per {path}. Nelle impostazioni del progetto, aggiungine uno che abbia {needs}.",
  "forge.token_refused":
    "{forge} ha rifiutato il token, che è errato o scaduto. Nelle impostazioni del progetto, sostituiscilo con uno che abbia {needs}.{said}",
  "forge.token_too_weak":
    "{forge} non consente al token di farlo in {path}. Il token deve avere {needs}.{said}",
  "forge.token_read_only":
    "Il token non può fare il push su {path}. Dai al suo utente l'accesso in scrittura, e controlla che il repository non sia archiviato.",
  "forge.needs.github":
    "l'accesso in lettura e scrittura a Contents e Pull requests, o l'ambito repo se è un token classico",
  "forge.needs.github_checks":
    "l'accesso in lettura ad Actions e Commit statuses, o l'ambito repo se è un token classico",
  "forge.needs.gitlab": "l'ambito api e il ruolo Developer",
  "forge.needs.bitbucket":
    "gli ambiti di lettura e scrittura per repository e pull request (un token API si indica come email:token)",
  "forge.needs.gitea": "gli ambiti write:repository e write:issue",
  "forge.needs.administrator":
    "un utente che amministra il repository, per vedere chi ha accesso in scrittura",
  "forge.needs.github_issues":
    "l'accesso in lettura e scrittura a Issues, o l'ambito repo se è un token classico",
  "forge.needs.bitbucket_pipelines": "l'ambito di lettura per le pipeline",
  "forge.needs.gitea_actions": "un utente proprietario del repository, per elencarne le Actions",
  "forge.no_issues": "{forge} non ha issue. Scrivi il testo della issue nel compito.",
  "forge.issue.not_a_reference":
    "Questa non è una issue. Indica il suo numero, come 12, o l'indirizzo della sua pagina.",
  "forge.issue.elsewhere":
    "Quella issue è in un altro repository, e questo progetto lavora su {path}. Scegli il progetto di quel repository, o scrivi il testo della issue nel compito.",
  "forge.issue.other_kind":
    "#{number} è una pull request, non una issue. Indicala come pull request da cui partire.",
  "forge.issue.not_found":
    "{forge} non ha una issue #{number} in {path}. Controlla il numero, che lì le issue siano attive e che il token possa leggerle.",
  "forge.pull_request.not_a_reference":
    "Questa non è una pull request. Indica il suo numero, come 12, o l'indirizzo della sua pagina.",
  "forge.pull_request.elsewhere":
    "Quella pull request è in un altro repository, e questo progetto lavora su {path}. Scegli il progetto di quel repository.",
  "forge.pull_request.other_kind":
    "#{number} è una issue, non una pull request. Indicala come issue da cui partire.",
  "forge.pull_request.not_found":
    "{forge} non ha una pull request #{number} in {path}. Controlla il numero. Se è quello di una issue, indicalo come issue da cui partire.",
  "forge.down": "{forge} al momento non funziona (HTTP {status}). Riprova più tardi.{said}",
  "forge.not_found":
    "{forge} non ha trovato {path}, o il suo branch o la sua pull request, su {apiUrl}. Un repository privato risulta inesistente a un token che non può vederlo, quindi controlla sia l'indirizzo sia l'accesso del token.{said}",
  "forge.not_found_fine_grained":
    "GitHub non ha trovato {path}, o il suo branch o la sua pull request. Un token granulare raggiunge solo i repository scelti di un solo proprietario, e nessuno in cui il suo utente è un collaboratore esterno. Controlla l'indirizzo, oppure usa un token classico.{said}",
  "forge.branch_not_seen":
    "{forge} non vede il branch {branch}, anche se il push è riuscito. Riprova tra un minuto.",
  "forge.reply_too_large":
    "{apiUrl} ha risposto con più di {megabytes} MB. Controlla che sia l'indirizzo dell'API di {forge}.",
  "forge.request_refused": "{forge} ha rifiutato la richiesta per {path} (HTTP {status}).{said}",
  "forge.said": " Messaggio di {forge}: {detail}",
  "forge.pull_request_refused": "{forge} ha rifiutato la pull request: {detail}",
  "forge.pull_requests_off":
    "Le pull request sono disattivate in {path}. Attivale nelle sue impostazioni su {forge}, oppure scegli Solo git.",
  "forge.draft_refused":
    "{forge} non ha cambiato lo stato di bozza della pull request. Cambialo lì a mano.{said}",
  "forge.rate_limited": "Il token ha superato il limite di richieste di {forge}. Riprova tra {minutes} min.",
  "forge.too_many_pages":
    "{forge} ha più di {pages} pagine di pull request aperte o di commenti in {path}. Chiudine o eliminane una parte e riprova.",
  "forge.unreachable":
    "{forge} non è raggiungibile su {apiUrl} ({cause}). Controlla l'indirizzo dell'API e la rete, poi riprova.",
  "forge.no_answer": "nessuna risposta in {seconds} secondi",
  "forge.redirected":
    "{apiUrl} reindirizza a {origin}, e il token non viene inoltrato. Come indirizzo dell'API, indica quello a cui {forge} risponde direttamente.",
  "forge.not_the_api":
    "{apiUrl} non risponde come l'API di {forge}. Controlla l'indirizzo dell'API e la piattaforma scelta.",
  "forge.stopped": "La richiesta è stata fermata prima che {forge} rispondesse. Riprova.",
} satisfies Translation<typeof say>;
