import type { Catalogue } from "../translate.ts";

/** Providers, profiles and what goes wrong with a model. */
export const models: Catalogue = {
  "The model sent nothing for {0} s.": "Il modello non ha inviato nulla per {0, number} s.",
  "The provider needs a base URL such as http://localhost:11434/v1, with no password or query in it.":
    "Al provider serve un URL di base come http://localhost:11434/v1, senza password né query.",
  "The provider has no API key. Add one in its settings.":
    "Il provider non ha una chiave API. Aggiungine una nelle sue impostazioni.",
  "The provider's API key holds a character that no key has. Paste it again.":
    "La chiave API del provider contiene un carattere che nessuna chiave ha. Incollala di nuovo.",
  "Check the API key in the provider's settings.": "Controlla la chiave API nelle impostazioni del provider.",
  "It must be allowed to use this model.": "Deve essere abilitata a usare questo modello.",
  "Check the provider's kind and base URL, which usually ends in /v1: try {0}/v1.":
    "Controlla il tipo del provider e il suo URL di base, che di solito termina con /v1: prova {0}/v1.",
  "The model's reply was unfinished or could not be read.":
    "La risposta del modello era incompleta o illeggibile.",
  "The model could not be asked: {0}": "Impossibile interrogare il modello: {0}",
  "Could not connect to {0}: {1}": "Impossibile connettersi a {0}: {1}",
  "If a private authority signed its certificate, start Ridealong with NODE_EXTRA_CA_CERTS set to that authority's PEM file.":
    "Se il suo certificato è firmato da un'autorità privata, avvia Ridealong indicando in NODE_EXTRA_CA_CERTS il file PEM di quell'autorità.",
  "If the server speaks plain HTTP, use http:// in the base URL.":
    "Se il server usa HTTP in chiaro, scrivi http:// nell'URL di base.",
  "Check the base URL, that the server is running, and HTTPS_PROXY if you need a proxy.":
    "Controlla l'URL di base, che il server sia attivo e, se serve un proxy, HTTPS_PROXY.",
  "The connection to the model broke: {0}": "La connessione al modello si è interrotta: {0}",
  "The provider's quota or spending limit is used up: {0} Raise the limit or add credit, then continue.":
    "La quota o il limite di spesa del provider sono esauriti: {0} Alza il limite o aggiungi credito, poi prosegui.",
  "The provider broke off its reply: {0}": "Il provider ha interrotto la risposta: {0}",
  "The provider answered {0}: {1}": "Il provider ha risposto {0}: {1}",
  "Start vLLM with --enable-auto-tool-choice and the --tool-call-parser for this model.":
    "Avvia vLLM con --enable-auto-tool-choice e il --tool-call-parser di questo modello.",
  "Start llama-server with --jinja.": "Avvia llama-server con --jinja.",
  "Choose a model that can call tools.": "Scegli un modello che sappia chiamare gli strumenti.",
  "Lower the profile's context size, or have the limit raised.":
    "Riduci la dimensione del contesto nel profilo, oppure fai alzare il limite.",
  "Check the profile's model, reasoning effort and output size against what the provider offers.":
    "Confronta il modello, il livello di ragionamento e la dimensione dell'output del profilo con ciò che offre il provider.",
  "Check the model id in the profile.": "Controlla l'id del modello nel profilo.",
  "Lower the output size, or give the model a larger context.":
    "Riduci la dimensione dell'output, oppure dai al modello un contesto più ampio.",
  "The model ran out of output before it called a tool. Raise the output size.":
    "Il modello ha esaurito l'output prima di chiamare uno strumento. Aumenta la dimensione dell'output.",
  "The model answered but did not call a tool. Choose a model that can, and turn on tool calling if you run the server.":
    "Il modello ha risposto senza chiamare uno strumento. Scegline uno che sappia farlo e, se il server è tuo, attiva le chiamate agli strumenti.",
  "{0} gave no list of models{1}. Check the base URL, or type the model's id.":
    "{0} non ha fornito l'elenco dei modelli{1, words}. Controlla l'URL di base, oppure scrivi l'id del modello.",
  "in time": "in tempo",
  "The reply ran into the end of the model's context window.":
    "La risposta ha raggiunto la fine del contesto del modello.",
  "The model's reply ended before it was finished.":
    "La risposta del modello si è interrotta prima della fine.",
  "Another try would take the wait past {0} minutes. Continue when the provider is back.":
    "Con un altro tentativo l'attesa supererebbe i {0} minuti. Prosegui quando il provider torna disponibile.",
  "A cost limit cannot be kept, because the price of {0} is unknown. Give its prices, or leave maxCostUsd out.":
    "Impossibile rispettare un limite di costo, perché il prezzo di {0} è sconosciuto. Indica i suoi prezzi, oppure lascia vuoto il limite di costo.",
  "A provider's kind cannot change, because its runs hold reasoning that only it can read. Add a new provider.":
    "Il tipo di un provider non può cambiare, perché le sue esecuzioni contengono ragionamenti che solo quel provider sa leggere. Aggiungi un nuovo provider.",
  "Profiles still use this provider: {0}. Delete them or give them another provider first.":
    "Alcuni profili usano ancora questo provider: {0}. Prima eliminali, o assegna loro un altro provider.",
  "An OpenAI-compatible provider needs a baseUrl, such as http://localhost:11434/v1.":
    "A un provider compatibile con OpenAI serve un URL di base, come http://localhost:11434/v1.",
  "The server's environment holds no key for {0}. Give one as apiKey.":
    "L'ambiente del server non contiene una chiave per {0}. Indicane una come chiave API.",
  "must not hold a password; give the key in its own field":
    "non deve contenere una password; indica la chiave nel suo campo",
  "holds characters that no key has; paste it again":
    "contiene caratteri che nessuna chiave ha; incollala di nuovo",
};
