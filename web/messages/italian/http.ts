import type { say } from "../../../src/http/messages.ts";
import type { Translation } from "../../../src/protocol/message.ts";

export default {
  "access.admin_only": "Può farlo solo un amministratore. Chiedi che lo faccia per te.",
  "access.role_needed":
    "Serve il ruolo di {needed} nel progetto, e il tuo è {role}. Chiedi a un proprietario di cambiarlo.",
  "role.viewer": "lettore",
  "role.editor": "editor",
  "role.owner": "proprietario",
  "not_found.route": "Non esiste la rotta {method} {path}. /api/v1/openapi.json le elenca tutte.",
  "server.disk_full": "Il disco del server è pieno. Libera spazio e riprova.",
  "server.unexpected_error":
    "Ridealong ha incontrato un errore imprevisto. I dettagli sono nel log del server.",
  "request.too_large": "Una richiesta può contenere al massimo {megabytes} MB. Invia meno dati.",
  "server.starting": "Il server si sta avviando. Riprova tra qualche secondo.",
  "request.unknown_host":
    "Questo server non risponde al nome {hostname}. Se deve farlo, imposta RIDEALONG_PUBLIC_URL.",
  "request.from_another_site":
    "Le richieste da un altro sito sono rifiutate. Se questo è l'indirizzo del server, indicalo in RIDEALONG_PUBLIC_URL.",
  "request.not_json": "Il corpo della richiesta non è JSON valido. Invia un oggetto JSON.",
  "request.outdated":
    "Questo è cambiato da quando l'hai letto, quindi non è stato salvato nulla. Rileggilo e invia il suo nuovo ETag come If-Match.",
  "access.email_admin_only": "Solo un amministratore può cambiare un'email. Chiedi che lo faccia per te.",
  "sign_in.wrong_current_password":
    "Questa non è la tua password attuale. Se l'hai persa, chiedi a un amministratore un link di ripristino.",
  "token.needs_session":
    "Un token API personale non può creare un modo per accedere a un account, né nominare un amministratore. Per farlo, accedi dalla pagina.",
  "token.scope_needed": "Serve un token con l'ambito {needed}, e questo ha {scope}. Creane uno in Account.",
  "token.wrong": "Questo token API è errato, è scaduto o è stato revocato. Creane uno in Account.",
  "sign_in.needed":
    "Prima accedi: dalla pagina, con un link di `ridealong login-link`, oppure con un token API come `Authorization: Bearer TOKEN`.",
  "sign_in.wrong_password":
    "L'email o la password è errata. Se hai perso la password, chiedi a un amministratore un link di ripristino.",
  "sign_in.wait_minutes":
    "Troppe password errate. Riprova tra {minutes} minuti, oppure chiedi un link a un amministratore.",
  "sign_in.wait_a_minute":
    "Troppe password errate. Riprova tra un minuto, oppure chiedi un link a un amministratore.",
} satisfies Translation<typeof say>;
