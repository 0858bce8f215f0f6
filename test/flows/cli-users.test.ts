import { expect, it } from "vitest";
import { runCli, spawnServer } from "../support/cli.ts";
import { createVisitor, secretOf } from "../support/visitor.ts";

it("manages people from the server's machine, with no sign-in", async () => {
  const server = await spawnServer();
  const ridealong = (line: string) => runCli([...line.split(" "), "--data-dir", server.dataDir]);
  const visitor = createVisitor(server);

  const invited = await ridealong("users invite Reviewer@example.com --admin");
  expect(invited.stdout).toMatch(/^http\S+\/set-password#\S+\n$/);
  expect(invited.stderr).toContain("opens only on the server's own machine");

  const [reset, link, list, missing] = await Promise.all([
    ridealong("users reset-password REVIEWER@example.com"),
    ridealong("login-link reviewer@example.com"),
    ridealong("users list"),
    ridealong("users remove nobody@example.com"),
  ]);
  const holder = await visitor.send("POST", "/password-links/check", {
    token: secretOf({ url: reset.stdout }),
  });
  expect(holder.body.email).toBe("reviewer@example.com");
  expect(list.stdout).toContain("reviewer@example.com\tinvited\tyes\tReviewer\n");
  expect(missing.stderr).toContain('Nobody has the email "nobody@example.com"');
  await visitor.open(link.stdout);
  expect(await visitor.me()).toMatchObject({ name: "Reviewer" });

  expect((await ridealong("users remove reviewer@example.com")).code).toBe(0);
  expect(await visitor.me()).toBeUndefined();
});
