import type { Catalogue } from "../translate.ts";

/** Texts that no literal in src/ holds: those joined from parts, and zod's own. */
export const assembled: Catalogue = {
  "Check the provider's kind and base URL.": "Controlla il tipo e l'URL di base del provider.",
  "The provider answered {0}: a web page.": "Il provider ha risposto {0}: una pagina web.",
  "The provider answered {0}: no reason given.": "Il provider ha risposto {0}, senza indicare il motivo.",
  "The file: {0}": "Il file: {0, words}",
  "Invalid input": "valore non valido",
  "Invalid email address": "non è un indirizzo email valido",
  "Invalid URL": "non è un URL valido",
  "Invalid input: expected int, received number": "deve essere un numero intero",
  "Invalid input: expected number, received {0}": "deve essere un numero, non {0}",
  "Invalid string: must match pattern {0}": "deve corrispondere a {0}",
  "Too small: expected number to be >={0}": "deve essere almeno {0, number}",
  "Too small: expected number to be >{0}": "deve essere maggiore di {0, number}",
  "Too big: expected number to be <={0}": "deve essere al massimo {0, number}",
  "Too small: expected string to have >={0} characters":
    "è troppo corto; il minimo di caratteri è {0, number}",
  "Too big: expected string to have <={0} characters":
    "è troppo lungo; il massimo di caratteri è {0, number}",
  "Too small: expected array to have >={0} items": "ha troppo poche voci; il minimo è {0, number}",
  "Too big: expected array to have <={0} items": "ha troppe voci; il massimo è {0, number}",
};
