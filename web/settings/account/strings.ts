export const en = {
  account: {
    title: "Account",
    signOut: "Sign out",
    identity: "Name and email",
    identityHint:
      "You sign in with this email. Commits credit you with both, as co-author of the runs that you start.",
    email: "Email",
    emailHint: "Only an admin can change it.",
  },
  password: {
    title: "Password",
    setHint: "You have none yet. Set one to sign in as {{email}}, from any browser.",
    changeHint: "Changing it signs you out everywhere else.",
    current: "Current password",
    set: "Set password",
    change: "Change password",
    saved: "Password saved",
  },
  tokens: {
    title: "API tokens",
    hint: "A token acts as you in scripts, and as RIDEALONG_TOKEN on the command line.",
    name: "Token name",
    create: "Create token",
    shownOnce: "Copy this token now. It is not shown again.",
    empty: "No tokens yet. Name one after where it will be used.",
    created: "Created {{time}}",
    lastUsed: "last used {{time}}",
    unused: "never used",
    deleting: "Whatever uses it loses access at once.",
  },
};

export const it: typeof en = {
  account: {
    title: "Account",
    signOut: "Esci",
    identity: "Nome ed email",
    identityHint:
      "Accedi con questa email. Con questi dati i commit ti citano come coautore delle esecuzioni che avvii.",
    email: "Email",
    emailHint: "Può cambiarla solo un amministratore.",
  },
  password: {
    title: "Password",
    setHint: "Non ne hai ancora una. Impostala per accedere come {{email}}, da qualsiasi browser.",
    changeHint: "Cambiarla chiude tutte le altre tue sessioni.",
    current: "Password attuale",
    set: "Imposta la password",
    change: "Cambia la password",
    saved: "Password salvata",
  },
  tokens: {
    title: "Token API",
    hint: "Un token agisce a tuo nome negli script e, come RIDEALONG_TOKEN, dalla riga di comando.",
    name: "Nome del token",
    create: "Crea il token",
    shownOnce: "Copia subito questo token. Non verrà più mostrato.",
    empty: "Ancora nessun token. Dagli il nome del luogo in cui lo userai.",
    created: "Creato il {{time}}",
    lastUsed: "ultimo uso: {{time}}",
    unused: "mai usato",
    deleting: "Ciò che lo usa perde subito l'accesso.",
  },
};
