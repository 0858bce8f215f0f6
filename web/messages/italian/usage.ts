import type { Translation } from "../../../src/protocol/message.ts";
import type { say } from "../../../src/usage/messages.ts";

export default {
  "budget.spent":
    "Questo progetto ha esaurito il budget mensile di {budget}. Un proprietario può aumentarlo nelle impostazioni del progetto, altrimenti riparte da zero il {date} (UTC).",
  "usage.month_and_days": "Indica month, oppure from e to, ma non entrambi.",
  "usage.bad_period": "Il periodo da {from} a {to} deve andare in avanti e durare al massimo {days} giorni.",
} satisfies Translation<typeof say>;
