import { type ClientFlags, clientCommand, openCli } from "./command.ts";

export const loginLinkCommand = clientCommand("login-link", "print a one-time link that signs you in", [
  "login-link",
]).action(async (flags: ClientFlags) => {
  const { client, terminal } = openCli(flags);
  terminal.print((await client.post<{ url: string }>("/login-links")).url);
});
