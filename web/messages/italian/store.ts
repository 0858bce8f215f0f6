import type { Translation } from "../../../src/protocol/message.ts";
import type { say } from "../../../src/store/messages.ts";

export default {
  "not_found.agent": "Non esiste un agente con l'id \"{id}\". Cerca l'id nell'elenco degli agenti.",
  "not_found.channel": "Non esiste un canale con l'id \"{id}\". Cerca l'id nell'elenco dei canali.",
  "not_found.connector": "Non esiste un connettore con l'id \"{id}\". Cerca l'id nell'elenco dei connettori.",
  "not_found.member": "Non esiste un membro con l'id \"{id}\". Cerca l'id nell'elenco dei membri.",
  "not_found.profile": "Non esiste un profilo con l'id \"{id}\". Cerca l'id nell'elenco dei profili.",
  "not_found.project": "Non esiste un progetto con l'id \"{id}\". Cerca l'id nell'elenco dei progetti.",
  "not_found.provider": "Non esiste un provider con l'id \"{id}\". Cerca l'id nell'elenco dei provider.",
  "not_found.run": "Non esiste un'esecuzione con l'id \"{id}\". Cerca l'id nell'elenco delle esecuzioni.",
  "not_found.schedule":
    "Non esiste una pianificazione con l'id \"{id}\". Cerca l'id nell'elenco delle pianificazioni.",
  "not_found.token": "Non esiste un token con l'id \"{id}\". Cerca l'id nell'elenco dei token.",
  "not_found.user": "Non esiste un utente con l'id \"{id}\". Cerca l'id nell'elenco degli utenti.",
  "request.key_reused":
    "Questa Idempotency-Key è già stata usata per un'altra richiesta. Invia una chiave nuova.",
  "request.not_a_cursor": "Questo non è un cursore. Passa il `nextCursor` della pagina precedente.",
  "database.connection_lost": "Il server ha perso la connessione al database. Riprova tra poco.",
  "database.busy":
    "Il database è occupato con gli stessi dati, e nulla è stato modificato. Riprova tra poco.",
  "database.disk_full":
    "Il disco del database è pieno o guasto. Libera spazio e riprova: ciò che era già salvato non è andato perso.",
  "database.commit_unknown":
    "Il server ha perso la connessione al database durante il salvataggio, quindi non si sa se la modifica è stata fatta. Controlla prima di ripeterla, oppure ripetila con la stessa Idempotency-Key.",
  "database.unreachable":
    "Il server non raggiunge il database. Riprova tra poco; se il problema resta, controlla che PostgreSQL sia attivo.",
  "database.key_changed":
    "La chiave segreta è stata cambiata mentre questo server non raggiungeva il database. Riavvialo con la nuova chiave in RIDEALONG_SECRET_KEY.",
  "data_folder.disk_full":
    "Il server non ha potuto usare la cartella dei dati, il cui disco è pieno o guasto. Libera spazio e riprova: ciò che era già salvato non è andato perso.",
} satisfies Translation<typeof say>;
