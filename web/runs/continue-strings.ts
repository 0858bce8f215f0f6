export const en = {
  title: "Continue this run",
  onBranch: "A new run picks up the work on {{branch}}.",
  noBranch: "A new run picks up where this one stopped, with any work that was not published.",
  instructions: "Instructions",
  placeholder: "What should the agent do next?",
  sent_one: "{{count, number}} comment goes to the new run. Reword its line, or delete it to leave it out.",
  sent_other: "{{count, number}} comments go to the new run. Reword a line, or delete it to leave it out.",
  leftOut_one: "{{count, number}} comment is left out, and stays as it is.",
  leftOut_other: "{{count, number}} comments are left out, and stay as they are.",
  unkept_one: "A comment that you began is not among these. To send it, keep it for follow-up first.",
  unkept_other:
    "{{count, number}} comments that you began are not among these. To send them, keep them for follow-up first.",
  changed: "The comments have just changed, so nothing was sent. Check the text, and continue again.",
  update: "Update branch",
  updateHint: "Merges {{base}} into this branch. The agent resolves any conflict.",
  noAgent: "Done, with nothing for the agent to resolve",
  profile: "Profile",
  chooseProfile: "Choose a profile",
};

export const it: typeof en = {
  title: "Prosegui questa esecuzione",
  onBranch: "Una nuova esecuzione riprende il lavoro su {{branch}}.",
  noBranch: "Una nuova esecuzione riparte da dove questa si è fermata, con il lavoro non pubblicato.",
  instructions: "Istruzioni",
  placeholder: "Che cosa deve fare ora l'agente?",
  sent_one:
    "{{count, number}} commento passa alla nuova esecuzione. Riscrivi la sua riga, o eliminala per escluderlo.",
  sent_other:
    "{{count, number}} commenti passano alla nuova esecuzione. Riscrivi una riga, o eliminala per escluderne uno.",
  leftOut_one: "{{count, number}} commento è escluso e resta com'è.",
  leftOut_other: "{{count, number}} commenti sono esclusi e restano come sono.",
  unkept_one: "Un commento che hai iniziato non è tra questi. Per inviarlo, prima tienilo per il seguito.",
  unkept_other:
    "{{count, number}} commenti che hai iniziato non sono tra questi. Per inviarli, prima tienili per il seguito.",
  changed:
    "I commenti sono appena cambiati, quindi non è stato inviato nulla. Controlla il testo e prosegui di nuovo.",
  update: "Aggiorna il branch",
  updateHint: "Unisce {{base}} a questo branch. L'agente risolve gli eventuali conflitti.",
  noAgent: "Fatto, senza nulla da risolvere per l'agente",
  profile: "Profilo",
  chooseProfile: "Scegli un profilo",
};
