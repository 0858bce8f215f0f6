import type { say } from "../../../src/agents/messages.ts";
import type { Translation } from "../../../src/protocol/message.ts";

export default {
  "agents.needs_command":
    "A un agente personalizzato serve un comando: il programma che parla l'Agent Client Protocol.",
  "agents.relative_command":
    'Il comando "{command}" dipende dalla cartella da cui parte. Indica il percorso completo, o un nome nel PATH.',
  "agents.kind_fixed":
    "Il tipo di un agente non può cambiare, perché le sue esecuzioni contengono conversazioni che solo lui sa leggere. Aggiungi un nuovo agente.",
  "agents.wrong_provider":
    '{agent} non sa parlare con "{provider}", che è di tipo {kind}. Scegli un altro agente, o un provider di uno di questi tipi: {kinds}.',
  "agents.no_program":
    'Il server non ha un programma "{command}" che possa eseguire. Installalo, oppure indica il percorso completo, con gli argomenti a parte.',
  "agents.needs_node":
    "A {agent} serve Node {least} o successivo, e il server usa {version}. Metti un node più recente in un punto qualsiasi del PATH del server.",
  "agents.no_npm": "Per installare {agent} serve npm, che non è nel PATH del server. Installa npm e riprova.",
  "agents.not_installed":
    "Impossibile installare {agent}. Controlla lo spazio libero sul server e che npm raggiunga il suo registro, poi riprova.\n{detail}",
  "agents.install_too_slow":
    "L'installazione di {agent} è stata fermata dopo {minutes} minuti. Controlla che dal server npm raggiunga il suo registro, poi riprova.",
  "agents.no_sandbox": "{agent} funziona solo in una sandbox, e questo server non ne ha una. {reason}",
} satisfies Translation<typeof say>;
