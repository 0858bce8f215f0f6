export const en = {
  account: {
    title: "Account",
    signOut: "Sign out",
    identity: "Name and email",
    identityHint: "Commits credit you with these, as co-author of the runs that you start.",
    email: "Email",
  },
  tokens: {
    title: "API tokens",
    hint: "A token acts as you in scripts, and as RIDEALONG_TOKEN on the command line.",
    name: "Token name",
    create: "Create token",
    shownOnce: "Copy this token now. It is not shown again.",
    empty: "No tokens yet. Name one after where it will be used.",
    deleting: "Whatever uses it loses access at once.",
  },
};

export const it: typeof en = {
  account: {
    title: "Account",
    signOut: "Esci",
    identity: "Nome ed email",
    identityHint: "Con questi dati i commit ti citano come coautore delle esecuzioni che avvii.",
    email: "Email",
  },
  tokens: {
    title: "Token API",
    hint: "Un token agisce a tuo nome negli script e, come RIDEALONG_TOKEN, dalla riga di comando.",
    name: "Nome del token",
    create: "Crea il token",
    shownOnce: "Copia subito questo token. Non verrà più mostrato.",
    empty: "Ancora nessun token. Dagli il nome del luogo in cui lo userai.",
    deleting: "Ciò che lo usa perde subito l'accesso.",
  },
};
