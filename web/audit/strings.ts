export const en = {
  title: "Audit",
  description: "Who changed settings and membership, newest first. Values are never recorded.",
  empty: "Nothing has been changed yet.",
  inProject: "Project: {{name}}",
  fields: "Changed: {{fields}}",
  roles: { viewer: "a viewer", editor: "an editor", owner: "an owner" },
  actions: {
    user: {
      invited: "{{by}} invited {{subject}}",
      joined: "{{by}} joined the team",
      changed: "{{by}} changed the account of {{subject}}",
      removed: "{{by}} removed the account of {{subject}}",
    },
    password_link: { created: "{{by}} made a password link for {{subject}}" },
    login_link: { created: "{{by}} made a sign-in link for {{subject}}" },
    password: { changed: "{{by}} set a new password" },
    token: {
      created: "{{by}} created the token “{{subject}}”",
      revoked: "{{by}} revoked the token “{{subject}}”",
    },
    sample: { started: "{{by}} started the sample" },
    member: {
      added: "{{by}} added {{subject}} as {{role}}",
      changed: "{{by}} made {{subject}} {{role}}",
      removed: "{{by}} removed {{subject}} from the project",
    },
    rules: { changed: "{{by}} changed the rules of “{{subject}}”" },
    checks: { changed: "{{by}} changed the checks of “{{subject}}”" },
    architecture: { changed: "{{by}} changed the architecture of “{{subject}}”" },
    feedback: { changed: "{{by}} changed the feedback settings of “{{subject}}”" },
    provider: {
      created: "{{by}} added the provider “{{subject}}”",
      changed: "{{by}} changed the provider “{{subject}}”",
      deleted: "{{by}} deleted the provider “{{subject}}”",
    },
    profile: {
      created: "{{by}} added the profile “{{subject}}”",
      changed: "{{by}} changed the profile “{{subject}}”",
      deleted: "{{by}} deleted the profile “{{subject}}”",
    },
    connector: {
      created: "{{by}} added the connector “{{subject}}”",
      changed: "{{by}} changed the connector “{{subject}}”",
      deleted: "{{by}} deleted the connector “{{subject}}”",
    },
    project: {
      created: "{{by}} added the project “{{subject}}”",
      changed: "{{by}} changed the project “{{subject}}”",
      deleted: "{{by}} deleted the project “{{subject}}”",
    },
    memory: {
      created: "{{by}} added a memory to “{{subject}}”",
      changed: "{{by}} changed a memory in “{{subject}}”",
      deleted: "{{by}} deleted a memory from “{{subject}}”",
    },
    channel: {
      created: "{{by}} added the channel “{{subject}}”",
      changed: "{{by}} changed the channel “{{subject}}”",
      deleted: "{{by}} deleted the channel “{{subject}}”",
      // A channel with no name goes by its project's.
      created_ofProject: "{{by}} added a channel to “{{subject}}”",
      changed_ofProject: "{{by}} changed a channel of “{{subject}}”",
      deleted_ofProject: "{{by}} deleted a channel from “{{subject}}”",
    },
    schedule: {
      created: "{{by}} added the schedule “{{subject}}”",
      changed: "{{by}} changed the schedule “{{subject}}”",
      deleted: "{{by}} deleted the schedule “{{subject}}”",
      paused: "{{by}} paused the schedule “{{subject}}”",
      resumed: "{{by}} resumed the schedule “{{subject}}”",
    },
  },
};

export const it: typeof en = {
  title: "Registro",
  description:
    "Chi ha modificato impostazioni e membri, a partire dalle modifiche più recenti. I valori non vengono mai registrati.",
  empty: "Ancora nessuna modifica.",
  inProject: "Progetto: {{name}}",
  fields: "Campi modificati: {{fields}}",
  roles: { viewer: "lettore", editor: "editor", owner: "proprietario" },
  actions: {
    user: {
      invited: "{{by}} ha invitato {{subject}}",
      joined: "{{by}} ha effettuato il primo accesso",
      changed: "{{by}} ha modificato l'account di {{subject}}",
      removed: "{{by}} ha rimosso l'account di {{subject}}",
    },
    password_link: { created: "{{by}} ha creato un link per la password di {{subject}}" },
    login_link: { created: "{{by}} ha creato un link di accesso per {{subject}}" },
    password: { changed: "{{by}} ha impostato una nuova password" },
    token: {
      created: "{{by}} ha creato il token «{{subject}}»",
      revoked: "{{by}} ha revocato il token «{{subject}}»",
    },
    sample: { started: "{{by}} ha avviato l'esempio" },
    member: {
      added: "{{by}} ha aggiunto {{subject}} come {{role}}",
      changed: "{{by}} ha dato a {{subject}} il ruolo di {{role}}",
      removed: "{{by}} ha rimosso {{subject}} dal progetto",
    },
    rules: { changed: "{{by}} ha modificato le regole di «{{subject}}»" },
    checks: { changed: "{{by}} ha modificato i controlli di «{{subject}}»" },
    architecture: { changed: "{{by}} ha modificato l'architettura di «{{subject}}»" },
    feedback: { changed: "{{by}} ha modificato le impostazioni del feedback di «{{subject}}»" },
    provider: {
      created: "{{by}} ha aggiunto il provider «{{subject}}»",
      changed: "{{by}} ha modificato il provider «{{subject}}»",
      deleted: "{{by}} ha eliminato il provider «{{subject}}»",
    },
    profile: {
      created: "{{by}} ha aggiunto il profilo «{{subject}}»",
      changed: "{{by}} ha modificato il profilo «{{subject}}»",
      deleted: "{{by}} ha eliminato il profilo «{{subject}}»",
    },
    connector: {
      created: "{{by}} ha aggiunto il connettore «{{subject}}»",
      changed: "{{by}} ha modificato il connettore «{{subject}}»",
      deleted: "{{by}} ha eliminato il connettore «{{subject}}»",
    },
    project: {
      created: "{{by}} ha aggiunto il progetto «{{subject}}»",
      changed: "{{by}} ha modificato il progetto «{{subject}}»",
      deleted: "{{by}} ha eliminato il progetto «{{subject}}»",
    },
    memory: {
      created: "{{by}} ha aggiunto un ricordo a «{{subject}}»",
      changed: "{{by}} ha modificato un ricordo in «{{subject}}»",
      deleted: "{{by}} ha eliminato un ricordo da «{{subject}}»",
    },
    channel: {
      created: "{{by}} ha aggiunto il canale «{{subject}}»",
      changed: "{{by}} ha modificato il canale «{{subject}}»",
      deleted: "{{by}} ha eliminato il canale «{{subject}}»",
      created_ofProject: "{{by}} ha aggiunto un canale a «{{subject}}»",
      changed_ofProject: "{{by}} ha modificato un canale di «{{subject}}»",
      deleted_ofProject: "{{by}} ha eliminato un canale da «{{subject}}»",
    },
    schedule: {
      created: "{{by}} ha aggiunto la pianificazione «{{subject}}»",
      changed: "{{by}} ha modificato la pianificazione «{{subject}}»",
      deleted: "{{by}} ha eliminato la pianificazione «{{subject}}»",
      paused: "{{by}} ha sospeso la pianificazione «{{subject}}»",
      resumed: "{{by}} ha ripreso la pianificazione «{{subject}}»",
    },
  },
};
