import type { Catalogue } from "../translate.ts";

/** The architecture model, and memories. */
export const architecture: Catalogue = {
  "The repository has no source files to draft from. Write the model by hand.":
    "Il repository non ha file sorgente da cui ricavare una bozza. Scrivi il modello a mano.",
  "The memory {0} already says this. Reword this one, or delete it.":
    "Il ricordo {0} dice già questo. Riformulalo, oppure eliminalo.",
  "This project has no memory with the id {0}. Check the id against its list of memories.":
    "Questo progetto non ha un ricordo con l'id {0}. Cerca l'id nell'elenco dei ricordi.",
  '{0} (in "{1}") {2}.': "{0} (in «{1}») {2, words}.",
  "is negated. Give those files to another element: the most specific wins":
    "è negato. Assegna quei file a un altro elemento: vince il più specifico",
  'holds "..". Write it from the repository\'s root': 'contiene "..". Scrivilo dalla radice del repository',
  "holds a backslash. Separate folders with /": "contiene una barra rovesciata. Separa le cartelle con /",
  "is not a valid glob. Write one such as src/billing/** or src/*.{ts,tsx}":
    "non è un glob valido. Scrivine uno come src/billing/** o src/*.{ts,tsx}",
  '"{0}" ({1}) is not the id of an element. Correct it, or add that element.':
    "«{0}» ({1, words}) non è l'id di un elemento. Correggilo, oppure aggiungi quell'elemento.",
  'the parent of "{0}"': "il genitore di «{0}»",
  'in the relationship to "{0}"': "nella relazione verso «{0}»",
  'in the relationship from "{0}"': "nella relazione da «{0}»",
  'in the decision "{0}"': "nella decisione «{0}»",
  'Two elements have the id "{0}". Give each its own.':
    "Due elementi hanno l'id «{0}». Dai a ciascuno il suo.",
  'Two decisions have the id "{0}". Give each its own.':
    "Due decisioni hanno l'id «{0}». Dai a ciascuna la sua.",
  '"{0}" is over {1} levels deep. Nest it less.': "«{0}» è annidato per più di {1} livelli. Annidalo meno.",
  '"{0}" is inside itself ({1}). Change one of these parents.':
    "«{0}» è dentro se stesso ({1}). Cambia uno di questi genitori.",
};
