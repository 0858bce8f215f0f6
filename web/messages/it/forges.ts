import type { Catalogue } from "../translate.ts";

/** GitHub, GitLab, Bitbucket and Gitea. */
export const forges: Catalogue = {
  "The repository address does not end in owner/name. Use the address that you would give to git clone.":
    "L'indirizzo del repository non termina con proprietario/nome. Usa quello che daresti a git clone.",
  "The API address must be an http(s) address with no user, password or query. Correct it, or leave it empty.":
    "L'indirizzo dell'API deve essere http(s), senza utente, password o query. Correggilo, o lascialo vuoto.",
  "The repository address names no host, so the forge's API cannot be found. Give the API address, or choose plain git.":
    "L'indirizzo del repository non indica un host, quindi l'API della piattaforma non si trova. Indica l'indirizzo dell'API, oppure scegli Solo git.",
  "{0} is not Bitbucket Cloud. Give the API address, or choose plain git for Bitbucket Data Center.":
    "{0} non è Bitbucket Cloud. Indica l'indirizzo dell'API, oppure scegli Solo git per Bitbucket Data Center.",
  "The token holds a space or a character that no token has. Copy it again.":
    "Il token contiene uno spazio o un carattere che nessun token ha. Copialo di nuovo.",
  "The token cannot push to {0}. Give its user write access, and check that the repository is not archived.":
    "Il token non può fare il push su {0}. Dai al suo utente l'accesso in scrittura, e controlla che il repository non sia archiviato.",
  "{0} refused the pull request: {1}": "{0} ha rifiutato la pull request: {1}",
  "Pull requests are turned off in {0}. Turn them on in its settings on {1}, or choose plain git.":
    "Le pull request sono disattivate in {0}. Attivale nelle sue impostazioni su {1}, oppure scegli Solo git.",
  "The token is over {0}'s rate limit. Try again in {1} min.":
    "Il token ha superato il limite di richieste di {0}. Riprova tra {1} min.",
  "GitHub said: {0}": "Messaggio di GitHub: {0}",
  "GitLab said: {0}": "Messaggio di GitLab: {0}",
  "Bitbucket said: {0}": "Messaggio di Bitbucket: {0}",
  "Gitea said: {0}": "Messaggio di Gitea: {0}",
  "{0} needs a token for {1}. Add one in the project's settings, with {2}.":
    "{0} richiede un token per {1}. Nelle impostazioni del progetto, aggiungine uno che abbia {2, words}.",
  "{0} is not working at the moment (HTTP {1}). Try again later.":
    "{0} al momento non funziona (HTTP {1}). Riprova più tardi.",
  "{0} rejected the token, which is wrong or has expired. Replace it in the project's settings with one that has {1}.":
    "{0} ha rifiutato il token, che è errato o scaduto. Nelle impostazioni del progetto, sostituiscilo con uno che abbia {1, words}.",
  "{0} does not let the token do this in {1}. The token needs {2}.":
    "{0} non consente al token di farlo in {1}. Il token deve avere {2, words}.",
  "read and write scopes for repositories and pull requests (an API token is given as email:token)":
    "gli ambiti di lettura e scrittura per repository e pull request (un token API si indica come email:token)",
  "a user who administers the repository, to see who has write access":
    "un utente che amministra il repository, per vedere chi ha accesso in scrittura",
  "read access to Checks and Commit statuses, or the repo scope for a classic token":
    "l'accesso in lettura a Checks e Commit statuses, o l'ambito repo se è un token classico",
  "the write:repository and write:issue scopes": "gli ambiti write:repository e write:issue",
  "read and write access to Contents and Pull requests, or the repo scope for a classic token":
    "l'accesso in lettura e scrittura a Contents e Pull requests, o l'ambito repo se è un token classico",
  "the api scope and the Developer role": "l'ambito api e il ruolo Developer",
  "{0} did not find {1}, or its branch or pull request, at {2}. A private repository looks the same to a token that cannot see it, so check both the address and the token's access.":
    "{0} non ha trovato {1}, o il suo branch o la sua pull request, su {2}. Un repository privato risulta inesistente a un token che non può vederlo, quindi controlla sia l'indirizzo sia l'accesso del token.",
  "{0} refused the request for {1} (HTTP {2}).": "{0} ha rifiutato la richiesta per {1} (HTTP {2}).",
  "{0} has more than {1} pages of open pull requests or comments in {2}. Close or delete some and try again.":
    "{0} ha più di {1} pagine di pull request aperte o di commenti in {2}. Chiudine o eliminane una parte e riprova.",
  "{0} cannot be reached at {1} ({2}). Check the API address and the network, then try again.":
    "{0} non è raggiungibile su {1} ({2, words}). Controlla l'indirizzo dell'API e la rete, poi riprova.",
  "no answer in {0} seconds": "nessuna risposta in {0} secondi",
  "{0} redirects to {1}, and the token is not sent on. Set the API address to where {2} itself answers.":
    "{0} reindirizza a {1}, e il token non viene inoltrato. Come indirizzo dell'API, indica quello a cui {2} risponde direttamente.",
  "{0} does not answer like {1}'s API. Check the API address and the kind of forge.":
    "{0} non risponde come l'API di {1}. Controlla l'indirizzo dell'API e la piattaforma scelta.",
  "The request was stopped before {0} answered. Try again.":
    "La richiesta è stata fermata prima che {0} rispondesse. Riprova.",
};
