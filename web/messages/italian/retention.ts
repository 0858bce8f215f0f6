import type { Translation } from "../../../src/protocol/message.ts";
import type { say } from "../../../src/retention/messages.ts";

export default {
  "deletion.continuation":
    "Questa esecuzione ne prosegue un'altra, e si elimina solo insieme a quella che ha iniziato il lavoro. Elimina l'esecuzione {threadId} per eliminarle tutte.",
  "deletion.still_live":
    "L'esecuzione {runId} sta ancora lavorando o pubblicando. Interrompila, oppure lascia che finisca.",
  "deletion.runs_need_it":
    "Serve a esecuzioni non terminate: {names}. Interrompile, o aspetta che terminino.",
  "deletion.profiles_need_it": "È ancora in uso in alcuni profili: {names}. Prima modificali, o eliminali.",
  "deletion.latest_of_schedule":
    "Questa è l'ultima esecuzione di una pianificazione, che la consulta prima di partire. Attendi la prossima esecuzione, oppure elimina prima la pianificazione.",
} satisfies Translation<typeof say>;
