export const en = {
  title: "Sign in",
  email: "Email",
  password: "Password",
  singleSignOn: "Continue with {{name}}",
  newTab: "This opens a new tab. Come back to this one afterwards.",
  or: "or",
  interrupted: "You have been signed out. Sign in to carry on where you were: what you typed is still here.",
  wrong: "That email and password do not match. Check both, or ask an admin for a reset link.",
  tooMany: "Too many attempts. Try again in {{time}}.",
  failures: {
    expired: "That link has been used or has expired. Make a new one.",
    sso_failed: "Single sign-on did not finish. Try again. If it fails again, the server's log says why.",
    sso_not_invited: "Nobody with that email has been invited here. Ask an admin to invite you.",
    sso_unverified: "Your identity provider has not verified your email. Verify it there, then try again.",
  },
  otherWays: {
    title: "Forgot your password, or have none yet?",
    askAdmin: "Ask an admin for a link that sets a new password.",
    admin:
      "If you are the admin, run this on the machine that serves Ridealong, then open the link that it prints. Each link works once.",
    fromClone: "If you started Ridealong from a clone, run this in that folder:",
  },
  newPassword: {
    label: "New password",
    hint: "{{least}} characters or more. A few unrelated words work well.",
    show: "Show what you typed",
  },
  link: {
    invitation: "Welcome to Ridealong",
    invitationHint: "You have been invited. Choose how you will sign in.",
    reset: "Choose a new password",
    resetHint: "It replaces the old one, signs you out everywhere else and revokes your API tokens.",
    someoneElse:
      "You are signed in as {{name}}, and this link is someone else's. Using it signs you in as them.",
    action: "Set password and sign in",
    spent: "This link no longer works",
    spentHint:
      "It has been used, has expired or was not copied whole. If you have set your password, sign in. If not, ask an admin for a new link.",
  },
};

export const it: typeof en = {
  title: "Accedi",
  email: "Email",
  password: "Password",
  singleSignOn: "Continua con {{name}}",
  newTab: "Si apre una nuova scheda. Poi torna a questa.",
  or: "oppure",
  interrupted:
    "La sessione è terminata. Accedi per riprendere da dove eri: ciò che hai scritto è ancora qui.",
  wrong:
    "Email e password non corrispondono. Controllale, oppure chiedi a un amministratore un link di ripristino.",
  tooMany: "Troppi tentativi. Riprova tra {{time}}.",
  failures: {
    expired: "Quel link è già stato usato o è scaduto. Creane uno nuovo.",
    sso_failed:
      "L'accesso unico non è andato a buon fine. Riprova. Se succede ancora, il motivo è nel log del server.",
    sso_not_invited: "Qui non c'è alcun invito per quell'email. Chiedi a un amministratore di invitarti.",
    sso_unverified: "Il tuo provider di identità non ha verificato la tua email. Verificala lì, poi riprova.",
  },
  otherWays: {
    title: "Password dimenticata, o non ne hai una?",
    askAdmin: "Chiedi a un amministratore un link per impostare una nuova password.",
    admin:
      "Se l'amministratore sei tu, esegui questo comando sulla macchina che ospita Ridealong, poi apri il link che stampa. Ogni link vale una volta sola.",
    fromClone: "Se hai avviato Ridealong da un clone, esegui questo in quella cartella:",
  },
  newPassword: {
    label: "Nuova password",
    hint: "Almeno {{least}} caratteri. Qualche parola senza legami va benissimo.",
    show: "Mostra ciò che hai scritto",
  },
  link: {
    invitation: "Ti diamo il benvenuto in Ridealong",
    invitationHint: "Hai ricevuto un invito. Scegli come accedere.",
    reset: "Scegli una nuova password",
    resetHint: "Sostituisce quella vecchia, chiude tutte le altre tue sessioni e revoca i tuoi token API.",
    someoneElse:
      "Hai effettuato l'accesso come {{name}}, ma questo link è di un'altra persona. Se lo usi, accedi a suo nome.",
    action: "Imposta la password e accedi",
    spent: "Questo link non funziona più",
    spentHint:
      "È già stato usato, è scaduto o non è stato copiato per intero. Se hai già impostato la password, accedi. Altrimenti chiedi un nuovo link a un amministratore.",
  },
};
