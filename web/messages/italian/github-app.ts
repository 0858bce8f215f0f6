import type { say } from "../../../src/forges/github-app/messages.ts";
import type { Translation } from "../../../src/protocol/message.ts";

export default {
  "github_app.not_github":
    "Una GitHub App funziona solo su GitHub. Scegli GitHub come piattaforma, oppure indica un token.",
  "github_app.with_token":
    "Un repository ha un token oppure una GitHub App. Imposta a null quello che non vuoi.",
  "github_app.not_a_key":
    "Questa non è la chiave privata dell'App, o non è completa. Incolla tutto il file .pem che GitHub ti ha dato in Private keys, non un client secret o un'impronta.",
  "github_app.key_locked":
    "La chiave privata è protetta da una passphrase. Incolla il file .pem così come te l'ha dato GitHub.",
  "github_app.unknown":
    "Non esiste una GitHub App con id {appId} su {apiUrl}. Copia l'App ID dalle impostazioni dell'App.",
  "github_app.wrong_key":
    "GitHub non riconosce la chiave privata come quella dell'App {appId}. Controlla l'App ID, oppure genera una nuova chiave nelle impostazioni dell'App e inseriscila qui.",
  "github_app.clock":
    "GitHub ha rifiutato la firma dell'App, perché l'orologio di questo server differisce dal suo di {#minutes} min. Regola l'orologio.",
  "github_app.not_installed":
    "La GitHub App non è installata su {path}, o il repository non esiste. Controlla l'indirizzo e installa l'App da {url}.",
  "github_app.suspended":
    "La GitHub App è sospesa su {path}. Un proprietario può riattivarla nelle impostazioni dell'installazione su GitHub.",
  "github_app.needs_write":
    "In {path} alla GitHub App manca l'accesso in scrittura a: {permissions}. Aggiungilo nelle impostazioni dell'App e accetta la modifica sulla sua installazione.",
  "github_app.too_weak":
    "GitHub non permette all'App di farlo in {path}. Controlla i suoi permessi ({permissions}) e accetta le modifiche sulla sua installazione.{said}",
  "github_app.token_refused": "GitHub ha rifiutato un token che aveva appena dato all'App. Riprova.{said}",
} satisfies Translation<typeof say>;
