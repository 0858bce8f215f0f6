import type { say } from "../../../src/projects/messages.ts";
import type { Translation } from "../../../src/protocol/message.ts";

export default {
  "project.local_admin_only":
    "Solo un amministratore può collegare un repository con un percorso locale o ssh, che usano i file e le chiavi del server. Indica il suo indirizzo https, oppure chiedi a un amministratore.",
  "project.setup_admin_only":
    "La preparazione di questo progetto esegue il codice del branch di base con la rete del server, quindi solo un amministratore può scegliere un altro repository o branch di base. Chiedi che lo faccia per te.",
  "project.forge_unknown":
    "L'indirizzo del repository non dice quale sia la piattaforma. Scegli la piattaforma, o solo git, nelle impostazioni del progetto.",
  "project.no_repository": "Questo progetto non ha un repository. Collegane uno nelle sue impostazioni.",
  "profile.price_unknown":
    "Impossibile rispettare un limite di costo, perché il prezzo di {model} è sconosciuto. Indica i suoi prezzi, oppure lascia vuoto il limite di costo.",
  "provider.kind_fixed":
    "Il tipo di un provider non può cambiare, perché le sue esecuzioni contengono ragionamenti che solo quel provider sa leggere. Aggiungi un nuovo provider.",
  "provider.needs_base_url":
    "A un provider compatibile con OpenAI serve un URL di base, come http://localhost:11434/v1.",
  "provider.header_reserved": "Ridealong imposta da sé l'intestazione {name}. Toglila.",
  "provider.header_twice": "L'intestazione {name} compare due volte, con maiuscole diverse. Rimuovine una.",
  "provider.no_environment_key":
    "L'ambiente del server non contiene una chiave per {kind}. Indicane una come chiave API.",
} satisfies Translation<typeof say>;
