import { join } from "node:path";
import { expect, it } from "vitest";
import { createApiClient } from "../support/api-client.ts";
import { spawnServer } from "../support/cli.ts";
import { emptyDatabase, SECRET_KEY } from "../support/database.ts";
import { tempDir } from "../support/git.ts";
import { addPerson, sendAs } from "../support/people.ts";
import { runProgram } from "../support/postgres.ts";
import { startRidealong } from "../support/server.ts";

it("ends every session and token at the first start on a restored dump, and at no other start", async () => {
  const [first, second, dump] = [
    await emptyDatabase(),
    await emptyDatabase(),
    join(tempDir(), "ridealong.dump"),
  ];
  const on = (url: string) => ({ env: { RIDEALONG_DATABASE_URL: url, RIDEALONG_SECRET_KEY: SECRET_KEY } });
  const server = await startRidealong(on(first));
  const { cookie, token } = await addPerson(server);
  const statusesAt = async ({ url }: { url: string }) => [
    (await sendAs(url, cookie, "GET", "/me")).status,
    (await createApiClient(() => url, token.token).send("GET", "/me")).status,
  ];
  await server.restart();
  expect(await statusesAt(server)).toEqual([200, 200]);

  await runProgram("pg_dump", "--format=custom", `--file=${dump}`, first);
  await runProgram("pg_restore", "--no-owner", "--single-transaction", `--dbname=${second}`, dump);
  const restored = await spawnServer(on(second));

  expect(await statusesAt(restored)).toEqual([401, 401]);
  expect(restored.output()).toContain("restored from a dump");
});
