import type { say } from "../../../src/accounts/messages.ts";
import type { Translation } from "../../../src/protocol/message.ts";

export default {
  "account.no_longer_admin":
    "Non sei più amministratore. Chiedi a un amministratore di fare questa modifica.",
  "account.oidc_not_settable": "usesOidc: diventa true solo quando la persona accede con il single sign-on.",
  "account.only_admin":
    "{name} è l'unico amministratore che può accedere. Prima nominane un altro, e attendi che acceda.",
  "account.not_confirmed":
    "Il single sign-on non conferma più questo account. Usalo per accedere di nuovo: torneranno a funzionare anche i tuoi token e la password.",
  "token.scope_for_admins":
    "Solo il token di un amministratore può avere l'ambito {scope}. Scegli read o write.",
  "account.email_taken":
    "{name} ha già l'email {email}. Usane un'altra, oppure crea per questa persona un link di ripristino della password.",
  "password.server_busy": "Il server è occupato a verificare le password. Riprova tra qualche secondo.",
  "member.no_account":
    "Nessuno ha un account come {person}. Controlla di averlo scritto bene, oppure chiedi a un amministratore di invitare la persona.",
  "member.already": "{name} è già membro. Puoi cambiarne il ruolo.",
  "link.expired":
    "Questo link è scaduto, oppure è stato usato o sostituito. Chiedine uno nuovo a un amministratore.",
  "link.loopback":
    "Questo link punta a {host}, quindi si apre solo sulla macchina del server. Imposta RIDEALONG_PUBLIC_URL su un indirizzo che il team può raggiungere, riavvia Ridealong e crea un nuovo link.",
} satisfies Translation<typeof say>;
