import type { Catalogue } from "../translate.ts";

/** Schedules, and the channels that tell people about runs. */
export const schedules: Catalogue = {
  "Its last run failed.": "La sua ultima esecuzione non è riuscita.",
  "The forge did not say whether {0} is still open. {1}":
    "La piattaforma non ha detto se {0} è ancora aperta. {1, words}",
  "It did not answer in time. Check that this server can reach it.":
    "Non ha risposto in tempo. Controlla che questo server possa raggiungerla.",
  "Run {0} has not ended. Wait for it, or cancel it.":
    "L'esecuzione {0} non è terminata. Aspettala, oppure annullala.",
  "{0} is still open. Merge or close it, or set the schedule to continue it.":
    "{0} è ancora aperta. Uniscila o chiudila, oppure imposta la pianificazione perché la prosegua.",
  "{0}, who saved the schedule, is no longer an editor of this project. Save it again to run it in your name.":
    "{0}, che ha salvato la pianificazione, non è più editor di questo progetto. Salvala di nuovo per eseguirla a tuo nome.",
  "cron: {0} cannot be used: {1}. {2}": "L'espressione cron {0} non si può usare: {1, words}. {2, words}",
  "it names no date that will come": "non indica alcuna data futura",
  "it uses a form that cannot be put into words": "usa una forma che non si può descrivere a parole",
  "it has {0} field": "ha {0} campo",
  "it has {0} fields": "ha {0} campi",
  'Give five fields: minute, hour, day of the month, month and day of the week, such as "30 2 * * 1-5" for 02:30 on weekdays.':
    'Indica cinque campi: minuto, ora, giorno del mese, mese e giorno della settimana, come "30 2 * * 1-5" per le 02:30 dei giorni feriali.',
  "timeZone: {0} is not an IANA time zone. Give a region and city, such as Europe/Rome, or UTC.":
    "{0} non è un fuso orario IANA. Indica una regione e una città, come Europe/Rome, oppure UTC.",
  "The schedule's profile was deleted, so no run can start. Give it another profile.":
    "Il profilo della pianificazione è stato eliminato, quindi nessuna esecuzione può partire. Assegnale un altro profilo.",
  "One of the schedule's connectors was deleted, so no run can start. Choose its connectors again.":
    "Un connettore della pianificazione è stato eliminato, quindi nessuna esecuzione può partire. Scegli di nuovo i suoi connettori.",
  "A channel's kind cannot change. Add a new channel.":
    "Il tipo di un canale non può cambiare. Aggiungi un nuovo canale.",
  "{0} did not answer within {1} seconds. Have it answer first and work afterwards.":
    "{0} non ha risposto entro {1, number} secondi. Fai in modo che risponda subito e lavori dopo.",
  "{0} could not be reached{1}. Check the address, and that this server can connect to it.":
    "Impossibile raggiungere {0}{1}. Controlla l'indirizzo, e che questo server possa connettersi.",
  "{0} answered {1}. {2}": "{0} ha risposto {1}. {2, words}",
  "Redirects are not followed, so give the channel the final address.":
    "I reindirizzamenti non vengono seguiti, quindi dai al canale l'indirizzo finale.",
  "Check the channel's address and secret.": "Controlla l'indirizzo e il segreto del canale.",
  "The webhook may have been removed. Check the channel's address.":
    "Il webhook potrebbe essere stato rimosso. Controlla l'indirizzo del canale.",
  "It is limiting requests, so try again later.": "Sta limitando le richieste, quindi riprova più tardi.",
  "Check that the channel's kind is the one that it expects.":
    "Controlla che il tipo del canale sia quello che si aspetta.",
  "Check the receiver's log.": "Controlla il log del destinatario.",
};
