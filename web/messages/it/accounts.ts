import type { Catalogue } from "../translate.ts";

/** Sign-in, people and roles. */
export const accounts: Catalogue = {
  "This link points at {0}, so it opens only on the server's own machine. Set RIDEALONG_PUBLIC_URL to an address that your team can reach, and make a new link.":
    "Questo link punta a {0}, quindi si apre solo sulla macchina del server. Imposta RIDEALONG_PUBLIC_URL su un indirizzo che il team può raggiungere e crea un nuovo link.",
  "This link has expired, or was used or replaced. Ask an admin for a new one.":
    "Questo link è scaduto, oppure è stato usato o sostituito. Chiedine uno nuovo a un amministratore.",
  "Nobody has an account as {0}. Check the spelling, or ask an admin to invite them.":
    "Nessuno ha un account come {0}. Controlla di averlo scritto bene, oppure chiedi a un amministratore di invitare la persona.",
  "{0} is already a member. Change their role instead.": "{0} è già membro. Puoi cambiarne il ruolo.",
  "The server is busy checking passwords. Try again in a few seconds.":
    "Il server è occupato a verificare le password. Riprova tra qualche secondo.",
  "You are no longer an admin. Ask one to make this change.":
    "Non sei più amministratore. Chiedi a un amministratore di fare questa modifica.",
  "{0} is the only admin. Make someone else an admin first.":
    "{0} è l'unico amministratore. Prima nominane un altro.",
  "{0} already has the email {1}. Use another, or make them a new password link.":
    "{0} ha già l'email {1}. Usane un'altra, oppure crea per questa persona un link di ripristino della password.",
  "Only an admin may do this. Ask one to do it for you.":
    "Può farlo solo un amministratore. Chiedi che lo faccia per te.",
  "This needs the {0} role in the project, and yours is {1}. Ask one of its owners to change it.":
    "Serve il ruolo di {0, words} nel progetto, e il tuo è {1, words}. Chiedi a un proprietario di cambiarlo.",
  owner: "proprietario",
  viewer: "lettore",
  "Only an admin may change an email. Ask one to do it for you.":
    "Solo un amministratore può cambiare un'email. Chiedi che lo faccia per te.",
  "That is not your current password. If it is lost, ask an admin for a reset link.":
    "Questa non è la tua password attuale. Se l'hai persa, chiedi a un amministratore un link di ripristino.",
  "must not hold < or >, which git cannot store in a name":
    "non deve contenere < o >, che git non può salvare in un nome",
  "must be {0} characters or more": "deve avere almeno {0} caratteri",
};
