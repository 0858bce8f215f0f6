import type { Catalogue } from "../translate.ts";

/** Checks, and their sandbox. */
export const checks: Catalogue = {
  "Checks are off: {0}": "I controlli sono disattivati: {0, words}",
  "their sandbox, bubblewrap, needs Linux. Run the server on Linux, or in a Linux virtual machine.":
    "la loro sandbox, bubblewrap, richiede Linux. Esegui il server su Linux, o in una macchina virtuale Linux.",
  "bubblewrap (bwrap) is not on the server's PATH. Install it, for example with `apt install bubblewrap`.":
    "bubblewrap (bwrap) non è nel PATH del server. Installalo, ad esempio con `apt install bubblewrap`.",
  "the sandbox could not be prepared ({0}). Check {1} and the data folder.":
    "non è stato possibile preparare la sandbox ({0}). Controlla {1} e la cartella dei dati.",
  "bubblewrap cannot start here ({0}). {1}": "bubblewrap qui non si avvia ({0}). {1, words}",
  "Install bubblewrap 0.8 or later.": "Installa bubblewrap 0.8 o successivo.",
  "Let the server's user create user namespaces: on Ubuntu give bwrap an AppArmor profile, and in a container relax its seccomp, AppArmor and /proc restrictions.":
    "Consenti all'utente del server di creare namespace utente: su Ubuntu dai a bwrap un profilo AppArmor, e in un container allenta le restrizioni di seccomp, AppArmor e /proc.",
  "must be a folder inside the repository, written from its root, such as packages/web":
    "deve essere una cartella del repository, scritta dalla sua radice, come packages/web",
  "is over the limit of {0} checks": "supera il limite di {0} controlli",
  "another check is already named {0}; rename one": "un altro controllo si chiama già {0}; rinominane uno",
};
