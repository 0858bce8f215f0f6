import * as sentences from "./sentences.ts";

export const en = {
  says: sentences.en,
  abandoned_one: "Abandoned by a rewind, with {{count, number}} edit",
  abandoned_other: "Abandoned by a rewind, with {{count, number}} edits",
  briefing: {
    elements_one: "{{count, number}} element",
    elements_other: "{{count, number}} elements",
    neighbours_one: "{{count, number}} neighbour",
    neighbours_other: "{{count, number}} neighbours",
    owners_one: "{{count, number}} owner",
    owners_other: "{{count, number}} owners",
    decisions_one: "{{count, number}} decision",
    decisions_other: "{{count, number}} decisions",
    rules_one: "{{count, number}} rule",
    rules_other: "{{count, number}} rules",
    memories_one: "{{count, number}} memory",
    memories_other: "{{count, number}} memories",
  },
  doing: {
    queued: "Waiting for a free slot",
    working: "Working",
    finishing: "Finishing",
    publishing: "Publishing",
  },
  payload: {
    show: "Show the raw call",
    title: "Tool call",
    arguments: "Arguments",
    result: "Result",
    noResult: "No result yet.",
  },
  latest: "Jump to latest",
};

export const it: typeof en = {
  says: sentences.it,
  abandoned_one: "Parte abbandonata, con {{count, number}} modifica",
  abandoned_other: "Parte abbandonata, con {{count, number}} modifiche",
  briefing: {
    elements_one: "{{count, number}} elemento",
    elements_other: "{{count, number}} elementi",
    neighbours_one: "{{count, number}} vicino",
    neighbours_other: "{{count, number}} vicini",
    owners_one: "{{count, number}} responsabile",
    owners_other: "{{count, number}} responsabili",
    decisions_one: "{{count, number}} decisione",
    decisions_other: "{{count, number}} decisioni",
    rules_one: "{{count, number}} regola",
    rules_other: "{{count, number}} regole",
    memories_one: "{{count, number}} ricordo",
    memories_other: "{{count, number}} ricordi",
  },
  doing: {
    queued: "In attesa di uno slot libero",
    working: "Al lavoro",
    finishing: "In chiusura",
    publishing: "Pubblicazione in corso",
  },
  payload: {
    show: "Mostra la chiamata originale",
    title: "Chiamata a uno strumento",
    arguments: "Argomenti",
    result: "Risultato",
    noResult: "Ancora nessun risultato.",
  },
  latest: "Vai alla fine",
};
