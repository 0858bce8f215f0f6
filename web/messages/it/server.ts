import type { Catalogue } from "../translate.ts";

/** The server itself, and its database. */
export const server: Catalogue = {
  "The server's disk is full. Free some space, then try again.":
    "Il disco del server è pieno. Libera spazio, poi riprova.",
  "The server's disk is full. Free some space and try again.":
    "Il disco del server è pieno. Libera spazio e riprova.",
  "Ridealong met an unexpected error, and will try again. The server's log has the details.":
    "Ridealong ha incontrato un errore imprevisto e riproverà. I dettagli sono nel log del server.",
  "Ridealong met an unexpected error. The server's log has the details.":
    "Ridealong ha incontrato un errore imprevisto. I dettagli sono nel log del server.",
  "Ridealong met an unexpected error, and the work so far is kept. The server's log has the details.":
    "Ridealong ha incontrato un errore imprevisto, e il lavoro fatto finora è conservato. I dettagli sono nel log del server.",
  "A request may hold {0} MB at most. Send less.":
    "Una richiesta può contenere al massimo {0} MB. Invia meno dati.",
  "This server does not answer to the name {0}. If it should, set RIDEALONG_PUBLIC_URL.":
    "Questo server non risponde al nome {0}. Se deve farlo, imposta RIDEALONG_PUBLIC_URL.",
  "Requests from another site are refused. If this is the server's own address, set RIDEALONG_PUBLIC_URL to it.":
    "Le richieste da un altro sito sono rifiutate. Se questo è l'indirizzo del server, indicalo in RIDEALONG_PUBLIC_URL.",
  "The name {0} could not be looked up. Check the address.":
    "Impossibile risolvere il nome {0}. Controlla l'indirizzo.",
  "{0} is a private address, which only an admin may set. Use a public address, or ask an admin to save this one.":
    "{0} è un indirizzo privato, che solo un amministratore può impostare. Usa un indirizzo pubblico, oppure chiedi a un amministratore di salvare questo.",
  "The server lost its connection to the database. Try again shortly.":
    "Il server ha perso la connessione al database. Riprova tra poco.",
  "The database is busy with the same data, and nothing was changed. Try again shortly.":
    "Il database è occupato con gli stessi dati, e nulla è stato modificato. Riprova tra poco.",
  "The database's disk is full or failing. Free some space and try again; nothing saved earlier is lost.":
    "Il disco del database è pieno o guasto. Libera spazio e riprova: ciò che era già salvato non è andato perso.",
  "The server lost its connection to the database while saving, so this change may or may not have been made. Look before you repeat it, or repeat it with the same Idempotency-Key.":
    "Il server ha perso la connessione al database durante il salvataggio, quindi non si sa se la modifica è stata fatta. Controlla prima di ripeterla, oppure ripetila con la stessa Idempotency-Key.",
  "The server cannot reach its database. Try again shortly; if this lasts, check that PostgreSQL is running.":
    "Il server non raggiunge il database. Riprova tra poco; se il problema resta, controlla che PostgreSQL sia attivo.",
  "The server could not use its data folder, whose disk is full or failing. Free some space and try again; nothing saved earlier is lost.":
    "Il server non ha potuto usare la cartella dei dati, il cui disco è pieno o guasto. Libera spazio e riprova: ciò che era già salvato non è andato perso.",
  "There is no run with the id {0}. Check the id against the list of runs.":
    "Non esiste un'esecuzione con l'id {0}. Cerca l'id nell'elenco delle esecuzioni.",
  "There is no project with the id {0}. Check the id against the list of projects.":
    "Non esiste un progetto con l'id {0}. Cerca l'id nell'elenco dei progetti.",
  "There is no provider with the id {0}. Check the id against the list of providers.":
    "Non esiste un provider con l'id {0}. Cerca l'id nell'elenco dei provider.",
  "There is no profile with the id {0}. Check the id against the list of profiles.":
    "Non esiste un profilo con l'id {0}. Cerca l'id nell'elenco dei profili.",
  "There is no connector with the id {0}. Check the id against the list of connectors.":
    "Non esiste un connettore con l'id {0}. Cerca l'id nell'elenco dei connettori.",
  "There is no schedule with the id {0}. Check the id against the list of schedules.":
    "Non esiste una pianificazione con l'id {0}. Cerca l'id nell'elenco delle pianificazioni.",
  "There is no channel with the id {0}. Check the id against the list of channels.":
    "Non esiste un canale con l'id {0}. Cerca l'id nell'elenco dei canali.",
  "There is no user with the id {0}. Check the id against the list of users.":
    "Non esiste un utente con l'id {0}. Cerca l'id nell'elenco degli utenti.",
  "There is no token with the id {0}. Check the id against the list of tokens.":
    "Non esiste un token con l'id {0}. Cerca l'id nell'elenco dei token.",
};
