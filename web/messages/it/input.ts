import type { Catalogue } from "../translate.ts";

/** What can be wrong with a field, or with a YAML file. */
export const input: Catalogue = {
  "must not be empty": "non deve essere vuoto",
  "must be one line of text": "deve essere una sola riga di testo",
  "is over the limit of {0} characters; shorten it": "supera il limite di {0, number} caratteri; accorcialo",
  "is over the limit of {0} entries": "supera il limite di {0, number} voci",
  "is over the limit of {0} entries; list fewer": "supera il limite di {0, number} voci; elencane meno",
  "must be a whole number from {0} to {1}": "deve essere un numero intero da {0, number} a {1, number}",
  "must not hold a NUL character": "non deve contenere un carattere NUL",
  "must be an http or https address": "deve essere un indirizzo http o https",
  "must not hold a user name or password; remove them":
    "non deve contenere un nome utente o una password; toglili",
  "must not hold a query or a fragment": "non deve contenere una query o un frammento",
  "If this is text, put it in single quotes.": "Se è testo, mettilo tra apici singoli.",
  "Indent with spaces.": "Indenta con gli spazi.",
  "Use single quotes, in which a backslash is itself.":
    "Usa gli apici singoli, tra i quali la barra rovesciata è un carattere normale.",
  "This is a Markdown fence. Remove the ``` lines.":
    "Questo è un blocco di codice Markdown. Rimuovi le righe ```.",
  "This line has a no-break space, as text from a web page often does. Type a plain space.":
    "Questa riga ha uno spazio unificatore, come capita con il testo copiato da una pagina web. Scrivi uno spazio normale.",
  "This is not a text file. Save it as YAML, in UTF-8.":
    "Questo non è un file di testo. Salvalo come YAML, in UTF-8.",
  "The file is empty. Choose the file that holds the settings.":
    "Il file è vuoto. Scegli il file che contiene le impostazioni.",
  "A second YAML document starts here. Keep one document in the file.":
    "Qui inizia un secondo documento YAML. Tieni un solo documento nel file.",
  "{0}. Check what each << merges.": "{0}. Controlla che cosa unisce ogni <<.",
  "Nothing in this file is a known setting. Check that it is the right file.":
    "Questo file non contiene alcuna impostazione nota. Controlla che sia il file giusto.",
  "Check the indentation, brackets and quotes here.":
    "Controlla qui l'indentazione, le parentesi e le virgolette.",
  "*{0} names no anchor above it. {1}": "*{0} non corrisponde ad alcuna àncora precedente. {1, words}",
  "The aliases expand to too much. Use fewer, and nest them less.":
    "Gli alias si espandono troppo. Usane meno, e annidali meno.",
  '"{0}" is given twice. Keep one.': "«{0}» compare due volte. Tienine uno.",
  "must be one of: {0}": "deve essere uno tra: {0}",
  "is missing; add it": "manca; aggiungilo",
  "has no value; give it one": "non ha un valore; indicane uno",
  "is not a known key; check its spelling, or remove it":
    "non è una chiave nota; controlla come è scritta, oppure rimuovila",
  "must be {0}": "deve essere {0, words}",
  "a list, such as [one, two]": "un elenco, come [uno, due]",
  "a mapping of keys to values": "una mappa di chiavi e valori",
  "text; put it in quotes": "testo; mettilo tra virgolette",
  "true or false": "true o false",
};
