import type { LoginLink } from "../protocol/accounts.ts";
import { findPerson } from "./client/find.ts";
import { type ClientFlags, clientCommand, openCli } from "./command.ts";

export const loginLinkCommand = clientCommand("login-link", "print a one-time link that signs you in", [
  "login-link",
  "login-link reviewer@example.com",
])
  .argument("[email]", "make it for this person instead (admins only)")
  .option("--json", "print the API's reply")
  .action(async (email: string | undefined, flags: ClientFlags) => {
    const { client, terminal } = openCli(flags);
    const owner = email === undefined ? "" : `/users/${(await findPerson(client, email)).id}`;
    const link = await client.post<LoginLink>(`${owner}/login-links`);
    if (flags.json) terminal.printJson(link);
    else terminal.print(link.url);
  });
