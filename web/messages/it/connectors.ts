import type { Catalogue } from "../translate.ts";

/** MCP servers, and their tools. */
export const connectors: Catalogue = {
  "Could not {0}. {1}{2}": "Impossibile {0, words}. {1, words}{2, words}",
  connect: "connettersi",
  "list the tools": "elencare gli strumenti",
  "Check that it works, or raise connectTimeoutSeconds.":
    "Controlla che funzioni, oppure aumenta i secondi per connettersi.",
  "The server did not answer within {0} s.": "Il server non ha risposto entro {0, number} s.",
  "Check that the url is that of a Streamable HTTP endpoint, which often ends in /mcp.":
    "Controlla che l'URL sia quello di un endpoint Streamable HTTP, che spesso termina con /mcp.",
  "The token lacks {0}. An admin can grant it, or replace the token in the connector's settings.":
    "Al token manca {0, words}. Un amministratore può concederlo, o sostituire il token nelle impostazioni del connettore.",
  'the scope "{0}"': "l'ambito «{0}»",
  "a scope that the server asks for": "un ambito richiesto dal server",
  "The server answered with an error: {0}": "Il server ha risposto con un errore: {0}",
  "The server's reply is not MCP. {0}": "La risposta del server non è MCP. {0, words}",
  "The connection failed ({0}). Check the connector's settings, and that its server is running.":
    "La connessione non è riuscita ({0, words}). Controlla le impostazioni del connettore, e che il suo server sia attivo.",
  "the reply ended before its answer": "la risposta si è interrotta prima del risultato",
  "The server needs a token. An admin can add one in the connector's settings.":
    "Il server richiede un token. Un amministratore può aggiungerlo nelle impostazioni del connettore.",
  "The server rejected the token, which is wrong or has expired. An admin can replace it in the connector's settings.":
    "Il server ha rifiutato il token, che è errato o scaduto. Un amministratore può sostituirlo nelle impostazioni del connettore.",
  "The server redirects elsewhere (HTTP {0}), and a token does not follow. Set the url to the final address.":
    "Il server reindirizza altrove (HTTP {0}), e il token non viene inoltrato. Come URL, indica l'indirizzo finale.",
  "The server has no such endpoint or session (HTTP {0}). {1}":
    "Il server non ha questo endpoint o questa sessione (HTTP {0}). {1, words}",
  "It said: {0}": "Il suo messaggio: {0}",
  "The server does not let the token do this. An admin can give the token the scope that it lacks.{0}":
    "Il server non consente al token di farlo. Un amministratore può dare al token l'ambito che gli manca.{0, words}",
  "The server is busy or not working (HTTP {0}). Try again later.{1}":
    "Il server è occupato o non funziona (HTTP {0}). Riprova più tardi.{1, words}",
  "The server refused the request (HTTP {0}).{1}":
    "Il server ha rifiutato la richiesta (HTTP {0}).{1, words}",
  "forge.gitUrl must be the forge's address, such as https://git.example.com.":
    "L'indirizzo git deve essere quello della piattaforma, come https://git.example.com.",
  "The server's reply was too large to read.": "La risposta del server era troppo grande per essere letta.",
  "The connector was deleted, so the run goes on without it.":
    "Il connettore è stato eliminato, quindi l'esecuzione va avanti senza.",
  "The program was stopped, because one of its messages was too large.":
    "Il programma è stato fermato, perché un suo messaggio era troppo grande.",
  "The program ended ({0}). {1}": "Il programma è terminato ({0, words}). {1, words}",
  "exit code {0}": "codice di uscita {0}",
  "Check its command, args and env.{0}": "Controlla il comando, gli argomenti e le variabili.{0, words}",
  "It printed: {0}": "Ha stampato: {0}",
  "{0} could not be started ({1}). Give a program on the server's PATH or its full path, with its arguments in args.":
    "Impossibile avviare {0} ({1}). Indica un programma nel PATH del server o il suo percorso completo, con gli argomenti nel loro campo.",
  "A connector needs either a url (Streamable HTTP) or a command (stdio). Give exactly one.":
    "A un connettore serve un URL (Streamable HTTP) oppure un comando (stdio). Indicane uno solo.",
  "args and env belong to a command. Remove them from a connector that has a url.":
    "Argomenti e variabili valgono per un comando. Toglili da un connettore che ha un URL.",
  "A command is not given the token. Put it in env, under the name that the program reads.":
    "Un comando non riceve il token. Mettilo in una variabile, con il nome che il programma legge.",
  "Adapted so that every model accepts it: {0}.": "Adattato perché ogni modello lo accetti: {0, list}.",
  "a recursive part is left open": "una parte ricorsiva è lasciata libera",
  "its references are written out": "i suoi riferimenti sono espansi",
  "the argument {0} is offered as {1}": "l'argomento {0} è offerto come {1}",
  "its alternative sets of arguments are merged": "i suoi gruppi alternativi di argomenti sono uniti",
  "an object with unusual field names is described in words":
    "un oggetto con nomi di campo insoliti è descritto a parole",
  "Dropped, because {0}.": "Scartato, perché {0, words}.",
  "its input schema is too large or too deep": "il suo schema di input è troppo grande o troppo profondo",
  "its input schema refers to {0}, which it does not contain":
    "il suo schema di input fa riferimento a {0}, che non contiene",
  "its input schema is not an object": "il suo schema di input non è un oggetto",
  "its arguments are not an object": "i suoi argomenti non sono un oggetto",
  "its input schema is too large": "il suo schema di input è troppo grande",
  "it has no name": "non ha un nome",
  "an earlier tool has the same name": "uno strumento precedente ha lo stesso nome",
  "its input schema cannot be read": "il suo schema di input non è leggibile",
  "{0}, because a run is offered {1} connector tools at most. Have the server list fewer.":
    "{0, words}, perché un'esecuzione riceve al massimo {1} strumenti dei connettori. Fai in modo che il server ne elenchi meno.",
  Dropped: "Scartato",
  "Dropped with {0} more": "Scartato con altri {0, number}",
};
