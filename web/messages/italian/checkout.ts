import type { say } from "../../../src/checkout/messages.ts";
import type { Translation } from "../../../src/protocol/message.ts";

export default {
  "sandbox.needs_linux":
    "I controlli sono disattivati: la loro sandbox, bubblewrap, richiede Linux. Esegui il server su Linux, o in una macchina virtuale Linux.",
  "sandbox.not_installed":
    "I controlli sono disattivati: bubblewrap (bwrap) non è nel PATH del server. Installalo, ad esempio con `apt install bubblewrap`.",
  "sandbox.too_old":
    "I controlli sono disattivati: bubblewrap qui non si avvia ({cause}). Installa bubblewrap 0.8 o successivo.",
  "sandbox.not_allowed":
    "I controlli sono disattivati: bubblewrap qui non si avvia ({cause}). Consenti all'utente del server di creare namespace utente: su Ubuntu dai a bwrap un profilo AppArmor, e in un container allenta le restrizioni di seccomp, AppArmor e /proc.",
  "sandbox.not_prepared":
    "I controlli sono disattivati: non è stato possibile preparare la sandbox ({cause}). Controlla {program} e la cartella dei dati.",
  "sandbox.not_started": "Non è stato possibile avviare l'agente.\n{output}",
  "sandbox.did_not_start": "La sandbox non si è avviata.",

  "sandbox.stopped.time": "Fermato: era ancora in corso al suo limite di tempo di {seconds} s.",
  "sandbox.stopped.memory": "Fermato: ha usato più di {mb} MB di memoria, contando /tmp.",
  "sandbox.stopped.output": "Fermato: ha stampato più di {mb} MB.",
  "sandbox.stopped.processes": "Fermato: ha eseguito più di {processes} processi insieme.",
  "sandbox.stopped.disk": "Fermato: i suoi file hanno occupato più di {mb} MB su disco.",
  "sandbox.stopped.server_disk": "Fermato: il disco del server è quasi pieno. Libera spazio, poi riprova.",
  "sandbox.stopped.unwatchable":
    "Fermato: il server non può misurarne la memoria. Consenti al server di leggere /proc.",

  "capture.too_much":
    "Nessuna sua modifica è stata conservata: ha cambiato più di {#files} file o {mb} MB. Restringi il comando, o elenca in .gitignore ciò che genera.",
  "capture.link": "È un link simbolico, che un comando può eliminare ma non creare né modificare.",
  "capture.repository": "È un repository git, o una sua parte. Rimuovi il suo .git per conservarne i file.",
  "capture.large_file": "È più grande di {mb} MB.",
  "capture.kept": "Resta, perché ciò che sembra sostituirlo è stato escluso.",

  "check.output_with_note": "{output}\n\n{note}",
  "check.disk_full": "Il disco del server è pieno. Libera spazio, poi riprova.",
} satisfies Translation<typeof say>;
