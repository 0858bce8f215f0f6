import { catalogue } from "../protocol/message.ts";

export const say = catalogue({
  "budget.spent":
    "This project has spent its monthly budget of {budget}. An owner can raise it in the project's settings, or it starts afresh on {date} (UTC).",
  "usage.month_and_days": "Give either month, or from and to, but not both.",
  "usage.bad_period": "The period from {from} to {to} must run forwards, and be at most {days} days long.",
});
