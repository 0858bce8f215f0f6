import type { Catalogue } from "../translate.ts";

/** What the Guard finds in a write. */
export const findings: Catalogue = {
  "{0} is hidden and protected.": "{0} è nascosto e protetto.",
  "{0} is protected.": "{0} è protetto.",
  "Leave it as it is, and say in your outcome what should change there.":
    "Lascialo com'è, e indica nell'esito che cosa dovrebbe cambiare lì.",
  "The rule could not be checked: {0}.": "Impossibile controllare la regola: {0, words}.",
  "Correct that if it is in the file. If not, the rule needs a person's attention.":
    "Se la causa è nel file, correggila. Altrimenti la regola richiede l'intervento di una persona.",
  "it names the element {0}, which has left the model": "indica l'elemento {0}, che non è più nel modello",
  "line {0} is not valid JSON": "la riga {0} non è JSON valido",
  "line {0} is not valid TOML": "la riga {0} non è TOML valido",
  "/{0}/ matches too often to count": "/{0}/ ha troppe corrispondenze per contarle",
  "the file is too large to parse (over 2 MB)": "il file è troppo grande per essere analizzato (oltre 2 MB)",
  "The package {0} {1}.": "Il pacchetto {0} {1, words}.",
  "is on the deny list": "è tra quelli negati",
  "is not on the allow list": "non è tra quelli consentiti",
  "Use what the project already depends on, or ask for the package to be allowed.":
    "Usa ciò da cui il progetto dipende già, oppure chiedi che il pacchetto sia consentito.",
  'This file may not import {0} ("{1}").': 'Questo file non può importare {0} ("{1}").',
  "Import only from {0}.": "Importa solo da {0}.",
  "Do without it, or move what you need to where both files may import it.":
    "Fanne a meno, oppure sposta ciò che ti serve dove entrambi i file possono importarlo.",
  'This file may not import the package "{0}".': 'Questo file non può importare il pacchetto "{0}".',
  "Do without it here.": "Qui fanne a meno.",
  '"{0}" makes {1} depend on {2}, and the architecture model has no relationship from {3} to {4}.':
    '"{0}" fa dipendere {1} da {2}, e il modello dell\'architettura non ha una relazione da {3} a {4}.',
  "Go through an element that {0} already depends on, or ask for the relationship to be added.":
    "Passa da un elemento da cui {0} dipende già, oppure chiedi che la relazione sia aggiunta.",
  "The file name {0} does not follow {1}.": "Il nome di file {0} non segue {1}.",
  "The type name {0} does not follow {1}.": "Il nome di tipo {0} non segue {1}.",
  "The function name {0} does not follow {1}.": "Il nome di funzione {0} non segue {1}.",
  "Rename it.": "Rinominalo.",
  "Nothing in the file matches the required /{0}/.":
    "Nulla nel file corrisponde all'espressione richiesta /{0}/.",
  "Add what it asks for.": "Aggiungi ciò che richiede.",
  "This matches the forbidden /{0}/.": "Questo corrisponde all'espressione vietata /{0}/.",
  "Write it another way.": "Scrivilo in un altro modo.",
  "This looks like {0}.": "Sembra {0, words}.",
  "Read it from the environment or a secret store. In an example, write a placeholder such as <token>.":
    "Leggi il valore dall'ambiente o da un archivio di segreti. In un esempio, scrivi un segnaposto come <token>.",
  "an AWS access key": "una chiave di accesso AWS",
  "a GitHub token": "un token GitHub",
  "a GitLab token": "un token GitLab",
  "an Atlassian token": "un token Atlassian",
  "a Slack token": "un token Slack",
  "a Slack webhook": "un webhook Slack",
  "a Stripe key": "una chiave Stripe",
  "an Anthropic key": "una chiave Anthropic",
  "an OpenAI key": "una chiave OpenAI",
  "a Google key": "una chiave Google",
  "an npm token": "un token npm",
  "a PyPI token": "un token PyPI",
  "a Docker Hub token": "un token Docker Hub",
  "a Hugging Face token": "un token Hugging Face",
  "a SendGrid key": "una chiave SendGrid",
  "a Shopify token": "un token Shopify",
  "a DigitalOcean token": "un token DigitalOcean",
  "a Vault token": "un token Vault",
  "an age key": "una chiave age",
  "a Ridealong token": "un token Ridealong",
  "a password in a URL": "una password in un URL",
  "a key or password": "una chiave o una password",
  "a private key": "una chiave privata",
};
