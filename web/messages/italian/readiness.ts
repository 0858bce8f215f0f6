import type { Translation } from "../../../src/protocol/message.ts";
import type { sayReason } from "../../../src/protocol/run/readiness.ts";

export default {
  stopped: "L'esecuzione si è fermata prima di finire. {why}",
  unfinished: "L'agente non ha portato a termine il compito.",
  no_repository:
    "Il progetto non ha un repository, quindi non si è potuto modificare né pubblicare nulla. Collegane uno nelle sue impostazioni.",
  open_comment: "Ci sono commenti di revisione ancora aperti: {comments}.",
  check_failed: "Controlli obbligatori non superati: {checks}.",
  check_not_run: "Controlli obbligatori non eseguiti: {checks}.",
  conflict: "Il lavoro è in conflitto con {branch}, in {paths}.",
  "stopped.cancelled": "{name} l'ha annullata.",
  "conflict.unnamed_files": "file modificati anche lì",
} satisfies Translation<typeof sayReason>;
