import type { Catalogue } from "../translate.ts";

/** What can be wrong with a rule. */
export const rules: Catalogue = {
  "the glob {0} {1}": "il glob {0} {1, words}",
  "names a folder; end it with /** to cover what is inside":
    "indica una cartella; terminalo con /** per coprirne il contenuto",
  'starts with "!"; list it under except instead':
    'inizia con "!"; elencalo invece tra le eccezioni (except)',
  "has ./, ../ or //; write it from the repository's root, such as src/**":
    "contiene ./, ../ o //; scrivilo dalla radice del repository, come src/**",
  "has a backslash between folders; use /": "ha una barra rovesciata tra le cartelle; usa /",
  "is malformed; check its [ ] and { }": "è malformato; controlla le sue [ ] e { }",
  "{0}. Expressions are RE2, with no look-around or back-references. Put a backslash before ( [ { . * + ? to mean the character itself":
    "{0}. Le espressioni sono RE2, senza look-around né riferimenti all'indietro. Metti una barra rovesciata prima di ( [ { . * + ? per indicare il carattere stesso",
  "the expression repeats too much; use smaller counts":
    "l'espressione ripete troppo; usa conteggi più piccoli",
  "must be {0}, or an expression that starts with ^": "deve essere {0}, o un'espressione che inizia con ^",
  "list over {0} globs, expressions and packages; use fewer":
    "elencano più di {0, number} tra glob, espressioni e pacchetti; usane meno",
  "is the name of an earlier rule; choose another": "è il nome di una regola precedente; scegline un altro",
  "have expressions that are too large together; use fewer, or smaller counts":
    "hanno espressioni troppo grandi nel loro insieme; usane meno, o usa conteggi più piccoli",
  "checks nothing; give it {0}": "non controlla nulla; indica {0, words}",
  "forbid or require": "forbid o require",
  "fileNames, types or functions": "fileNames, types o functions",
  "deny, allow or denyPackages": "deny, allow o denyPackages",
  "deny or allow": "deny o allow",
  "the architecture model has no element {0}; correct the id, or add it there first":
    "il modello dell'architettura non ha l'elemento {0}; correggi l'id, o prima aggiungilo lì",
  "is empty, so the rule would cover nothing; list a glob":
    "è vuoto, quindi la regola non coprirebbe nulla; elenca un glob",
  "must be block or warn": "deve essere block o warn",
  "is empty; list an element's id, or leave it out": "è vuoto; elenca l'id di un elemento, oppure omettilo",
  "must be a rule whose type is protected_path, pattern, naming, imports, architecture, dependencies or secrets":
    "deve essere una regola di tipo protected_path, pattern, naming, imports, architecture, dependencies o secrets",
  "is over the limit of {0} rules; merge some": "supera il limite di {0, number} regole; uniscine alcune",
};
