import type { say } from "../../../src/notifications/messages.ts";
import type { Translation } from "../../../src/protocol/message.ts";

export default {
  "channel.kind_fixed": "Il tipo di un canale non può cambiare. Aggiungi un nuovo canale.",
  "channel.slack_unsigned": "Un canale Slack non è firmato: il suo segreto è l'indirizzo. Ometti secret.",

  "channel.timed_out":
    "{host} non ha risposto entro {#seconds} secondi. Fai in modo che risponda subito e lavori dopo.",
  "channel.unreachable":
    "Impossibile raggiungere {host} ({cause}). Controlla l'indirizzo, e che questo server possa connettersi.",
  "channel.redirected":
    "{host} ha risposto {status}. I reindirizzamenti non vengono seguiti, quindi dai al canale l'indirizzo finale.",
  "channel.unauthorised": "{host} ha risposto {status}. Controlla l'indirizzo e il segreto del canale.",
  "channel.gone":
    "{host} ha risposto {status}. Il webhook potrebbe essere stato rimosso. Controlla l'indirizzo del canale.",
  "channel.limited": "{host} ha risposto {status}. Sta limitando le richieste, quindi riprova più tardi.",
  "channel.refused":
    "{host} ha risposto {status}. Controlla che il tipo del canale sia quello che si aspetta.",
  "channel.broken": "{host} ha risposto {status}. Controlla il log del destinatario.",

  "headline.plan": "In attesa della tua revisione del piano",
  "headline.question": "L'agente ha una domanda",
  "headline.write": "Una scrittura attende la tua decisione",
  "headline.pause": "Un'esecuzione è in pausa finché qualcuno non la riprende",
  "headline.approval": "Un'esecuzione attende l'approvazione",
  "headline.not_published": "Il lavoro di un'esecuzione non è stato pubblicato",
  "headline.minutes_left": "{need}: restano {minutes} minuti",
  "headline.last_minute": "{need}: resta un minuto o meno",
  "headline.succeeded": "Un'esecuzione è riuscita",
  "headline.needs_work": "Un'esecuzione è da completare",
  "headline.failed": "Un'esecuzione non è riuscita",
  "headline.cancelled": "Un'esecuzione è stata annullata",
  "headline.schedule_paused": "Una pianificazione è stata sospesa dopo {failures} fallimenti di fila",
  "headline.budget": "La spesa ha raggiunto l'{percent}% del budget mensile: {spent} su {budget}",
  "headline.test": "Una prova da Ridealong",
} satisfies Translation<typeof say>;
