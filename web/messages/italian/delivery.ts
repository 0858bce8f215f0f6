import type { say } from "../../../src/delivery/messages.ts";
import type { Translation } from "../../../src/protocol/message.ts";

export default {
  "delivery.fetching": "Scaricamento del repository: {percent}%",
  "source.no_forge":
    "Questo progetto non ha un repository su una piattaforma, quindi non ha issue né pull request. Collegane uno e indica la sua piattaforma nelle impostazioni del progetto.",
  "source.issue_closed": "La issue #{number} è chiusa. Riaprila, o controlla il numero.",
  "source.issue_confidential":
    "La issue #{number} è riservata, mentre una pull request in questo repository non lo è. Avvia un'esecuzione con un compito che dica solo ciò che chiunque può leggere.",
  "source.fork":
    "La pull request #{number} viene da un fork, il cui branch non è in questo repository. Fai il push di quel branch qui, e parti da quello.",
  "source.pull_request_ended": "La pull request #{number} è unita o chiusa. Parti invece da un branch.",
  "source.other_branch":
    "Un'esecuzione sulla pull request #{number} parte dal suo branch, {branch}. Ometti l'altro branch.",
  "delivery.no_changes":
    "Questa esecuzione non ha modificato alcun file, quindi non c'è nulla da pubblicare.",
  "delivery.already_published":
    "Il lavoro di questa esecuzione è già pubblicato. Prosegui l'esecuzione per aggiungere altro.",
  "delivery.unlinked": "Il repository del progetto è stato scollegato. Ricollegalo, oppure scarica la patch.",
  "delivery.branch_busy": "Il branch continuava a cambiare durante il push. Riprova.",
  "delivery.names_taken":
    "Il branch {branch} e le sue varianti numerate esistono già. Eliminane uno e riprova.",
  "delivery.clash":
    "Questi percorsi sono in conflitto con {branch}: {paths}. Scarica la patch e applicala a mano.",
  "delivery.markers_left":
    "Non è stato inviato nulla, perché restano dei marcatori di conflitto in {paths}. Prosegui l'esecuzione per risolverli.",
  "delivery.merge_stale":
    "{branch} è cambiato e questo merge non è più valido. Aggiorna di nuovo il branch: il lavoro di questa esecuzione viene mantenuto.",
  "delivery.nothing_to_update": "Il branch non è più in uso, quindi il merge non è stato inviato.",
  "delivery.not_checked": "Non è stato possibile controllare se {branch} ha dei conflitti. {why}",
  "delivery.already_on_base":
    "Il branch di base contiene già queste modifiche, quindi non è stato inviato nulla.",
  "delivery.no_pull_request": "Il push è riuscito, ma non è stato possibile aprire una pull request. {why}",
  "delivery.pushed_aside": "Push eseguito su {branch}. Unisci quel branch alla pull request aperta, {url}.",
  "delivery.not_opened_as_draft": "Il lavoro non è pronto, ma la piattaforma non lo ha accettato come bozza.",
  "delivery.not_made_draft":
    "Il lavoro non è pronto, ma non è stato possibile rendere la pull request una bozza. {why}",
  "delivery.not_made_ready": "Il lavoro è pronto, ma la pull request è ancora una bozza. {why}",
  "delivery.no_draft":
    "Questa esecuzione non ha una pull request aperta in bozza, quindi non c'è nulla da segnare come pronto.",
  "delivery.no_forge":
    "Il repository del progetto non è più su una piattaforma. Ricollegalo, oppure segna la pull request come pronta sulla piattaforma.",
  "delivery.still_working":
    "L'esecuzione {runId} sta ancora lavorando a questa pull request. Aspetta che termini, oppure interrompila.",
} satisfies Translation<typeof say>;
