import type { Account, Invitation, PasswordLink } from "../protocol/accounts.ts";
import type { Page } from "../protocol/api/run.ts";
import { findPerson } from "./client/find.ts";
import { type ClientFlags, clientCommand, command, openCli } from "./command.ts";
import { EXIT } from "./exit-codes.ts";
import type { Terminal } from "./terminal/terminal.ts";
import { toned } from "./terminal/text.ts";

const list = clientCommand("list", "list people", ["users list"])
  .alias("ls")
  .option("--json", "print the API's reply")
  .action(async (flags: ClientFlags) => {
    const { client, terminal } = openCli(flags);
    const page = await client.get<Page<Account>>("/users");
    if (flags.json) return terminal.printJson(page);
    const rows = page.items.map(({ email, status, isAdmin, name }) => [
      email,
      status,
      isAdmin ? "yes" : "no",
      name,
    ]);
    if (terminal.isPiped) return terminal.print(...rows.map((row) => row.join("\t")));
    const widths = [Math.max(5, ...page.items.map(({ email }) => email.length)), 7, 5];
    const aligned = (row: string[]): string => row.map((cell, at) => cell.padEnd(widths[at] ?? 0)).join("  ");
    terminal.print(toned("dim", aligned(["EMAIL", "STATUS", "ADMIN", "NAME"])), ...rows.map(aligned));
  });

const invite = clientCommand("invite", "add a person, and print the link that sets their password", [
  'users invite reviewer@example.com --name "Reviewer"',
])
  .argument("<email>", "the email that they sign in with")
  .option("--name <name>", "their name (default: the email's first part)")
  .option("--admin", "make them an admin")
  .option("--json", "print the API's reply")
  .action(async (email: string, flags: ClientFlags & { name?: string; admin?: boolean }) => {
    const { client, terminal } = openCli(flags);
    const name = flags.name ?? email.split("@")[0];
    const invitation = await client.post<Invitation>("/users", { email, name, isAdmin: flags.admin });
    if (flags.json) terminal.printJson(invitation);
    else printLink(terminal, invitation, invitation.link);
  });

const resetPassword = clientCommand("reset-password", "print a link that sets a person's password", [
  "users reset-password reviewer@example.com",
])
  .argument("<email>", "whose password")
  .option("--json", "print the API's reply")
  .action(async (email: string, flags: ClientFlags) => {
    const { client, terminal } = openCli(flags);
    const person = await findPerson(client, email);
    const link = await client.post<PasswordLink>(`/users/${person.id}/password-links`);
    if (flags.json) terminal.printJson(link);
    else printLink(terminal, person, link);
  });

const remove = clientCommand("remove", "remove a person, and end their sessions and tokens", [
  "users remove reviewer@example.com",
])
  .argument("<email>", "whom to remove")
  .option("-y, --yes", "do not ask first, in a terminal")
  .action(async (email: string, flags: ClientFlags & { yes?: boolean }) => {
    const { client, terminal } = openCli(flags);
    const person = await findPerson(client, email);
    if (
      terminal.canAsk &&
      !flags.yes &&
      !(await terminal.confirm(`Remove ${person.name} (${person.email})?`))
    ) {
      process.exitCode = EXIT.cancelled;
      return terminal.say("Nobody was removed.");
    }
    await client.delete(`/users/${person.id}`);
    terminal.say(`Removed ${person.name} (${person.email}).`);
  });

export const usersCommand = command("users", "invite and remove people, and reset their passwords", [
  "users list",
  "users invite reviewer@example.com",
])
  .addCommand(list)
  .addCommand(invite)
  .addCommand(resetPassword)
  .addCommand(remove);

function printLink(terminal: Terminal, { email }: Account, { url, expiresAt, warning }: PasswordLink): void {
  terminal.say(`Pass this link to ${email}. It works once, until ${expiresAt.slice(0, 10)}.`);
  terminal.print(url);
  if (warning) terminal.say(toned("yellow", warning));
}
