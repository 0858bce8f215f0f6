import type { Translation } from "../../../src/protocol/message.ts";
import type { say } from "../../../src/schedules/messages.ts";

export default {
  profile_deleted:
    "Il profilo della pianificazione è stato eliminato, quindi nessuna esecuzione può partire. Assegnale un altro profilo.",
  connector_deleted:
    "Un connettore della pianificazione è stato eliminato, quindi nessuna esecuzione può partire. Scegli di nuovo i suoi connettori.",
  connector_withdrawn:
    "Un connettore della pianificazione non è più aperto a questo progetto, quindi nessuna esecuzione può partire. Scegli di nuovo i suoi connettori, o chiedi a un amministratore.",
  plan_review:
    "Il profilo fa rivedere prima il piano: ogni esecuzione attende una persona e fallisce se nessuno arriva in tempo.",
  start_gate:
    "Il profilo trattiene ogni esecuzione per l'approvazione: i turni vengono saltati finché qualcuno non decide.",

  "schedule.run_active": "L'esecuzione {runId} non è terminata. Aspettala, oppure interrompila.",
  "schedule.pull_request_open":
    "{url} è ancora aperta. Uniscila o chiudila, oppure imposta la pianificazione perché la prosegua.",
  "schedule.forge_failed": "La piattaforma non ha detto se {url} è ancora aperta. {why}",
  "schedule.forge_timed_out":
    "La piattaforma non ha detto se {url} è ancora aperta. Non ha risposto in tempo. Controlla che questo server possa raggiungerla.",
  "schedule.saver_left":
    "{name}, che ha salvato la pianificazione, non è più editor di questo progetto. Salvala di nuovo per eseguirla a tuo nome.",
  "schedule.run_failed": "La sua ultima esecuzione non è riuscita.",
  "schedule.unexpected_error":
    "Ridealong ha incontrato un errore imprevisto. I dettagli sono nel log del server.",

  "schedule.bad_time_zone":
    "{timeZone} non è un fuso orario IANA. Indica una regione e una città, come Europe/Rome, oppure UTC.",
  "schedule.bad_cron":
    'L\'espressione cron {cron} non si può usare: {why}. Indica cinque campi: minuto, ora, giorno del mese, mese e giorno della settimana, come "30 2 * * 1-5" per le 02:30 dei giorni feriali.',
  "cron.never_due": "non indica alcuna data futura",
  "cron.no_words": "usa una forma che non si può descrivere a parole",
  "cron.one_field": "ha 1 campo",
  "cron.fields": "ha {fields} campi",
} satisfies Translation<typeof say>;
