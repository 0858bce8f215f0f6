import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { generate } from "selfsigned";
import { expect, it, onTestFinished } from "vitest";
import { MIGRATIONS, type Migration } from "../../src/store/migrate.ts";
import { openStore } from "../../src/store/open.ts";
import { emptyDatabase, SECRET_KEY } from "../support/database.ts";
import { tempDir } from "../support/git.ts";
import { query, startCluster } from "../support/postgres.ts";

const LATER: Migration = { up: (db) => db.schema.createTable("later").addColumn("id", "text").execute() };

async function openAndClose(databaseUrl: string, { secretKey = SECRET_KEY, migrations = MIGRATIONS } = {}) {
  await (await openStore({ dataDir: tempDir(), databaseUrl, secretKey }, { migrations })).close();
}

it("migrates once for processes that start together, and lets in only those with the first key", async () => {
  const url = await emptyDatabase();
  const keys = ["a", "b", "a", "b"].map((letter) => letter.repeat(32));

  const results = await Promise.all(
    keys.map((secretKey) =>
      openAndClose(url, { secretKey, migrations: [...MIGRATIONS, LATER] }).then(() => "opened", String),
    ),
  );

  expect(results.slice(2)).toEqual(results.slice(0, 2));
  expect(results.slice(2).sort()).toEqual([expect.stringContaining("different secret key"), "opened"]);
});

it("undoes a migration that fails, and refuses a newer database untouched", async () => {
  const url = await emptyDatabase();
  const broken: Migration = { up: (...given) => LATER.up(...given).then(() => LATER.up(...given)) };
  await expect(openAndClose(url, { migrations: [...MIGRATIONS, broken] })).rejects.toThrow(
    "cannot be set up",
  );
  await openAndClose(url, { migrations: [...MIGRATIONS, LATER] });
  const rowVersions = () => query(url, "select xmin::text, xmax::text, * from meta order by key");
  const before = await rowVersions();

  await expect(openAndClose(url)).rejects.toThrow("newer Ridealong");

  expect(await rowVersions()).toEqual(before);
});

it("says why a database cannot be opened, and never prints the password", async () => {
  const url = await emptyDatabase("encoding LATIN1 template template0");
  const { password } = new URL(url);
  const changed = (parts: Partial<URL>) => Object.assign(new URL(url), parts).href;
  const cases = [
    [url, "encoded as LATIN1"],
    [changed({ password: `${password}-wrong` }), 'refused the password of the user "ridealong"'],
    [changed({ pathname: "/missing" }), 'has no database "missing"'],
    [changed({ search: `?host=${tempDir()}` }), "cannot be reached"],
    [changed({ search: "?sslmode=require" }), "does not offer TLS"],
    [url.replace(password, `12/${password}`), "percent-encode"],
  ];

  for (const [address = "", cause = ""] of cases) {
    const said = await openAndClose(address).catch(String);
    expect(said).toContain(cause);
    expect(said).not.toContain(password);
  }
});

it("names what is wrong with a private authority's certificate, and each fix that it gives works", async () => {
  const authority = await generate([{ name: "commonName", value: "Private authority" }], {
    algorithm: "sha256",
    extensions: [{ name: "basicConstraints", cA: true }],
  });
  const { private: key, cert } = await generate([{ name: "commonName", value: "localhost" }], {
    algorithm: "sha256",
    ca: { key: authority.private, cert: authority.cert },
    extensions: [{ name: "subjectAltName", altNames: [{ type: 2, value: "localhost" }] }],
  });
  const file = join(tempDir(), "authority.pem");
  writeFileSync(file, authority.cert);
  const { url, stop } = await startCluster({ fsync: false, tls: { key, cert } });
  onTestFinished(stop);
  const named = url.replace("127.0.0.1", "localhost");

  for (const [address, outcome] of [
    [url, /takes only TLS, add sslmode=verify-full/],
    [`${named}?sslmode=require`, /authority that Ridealong does not know.*sslrootcert=FILE/],
    [
      `${named}?sslmode=verify-full&sslrootcert=${file}.gone`,
      /file that cannot be read.*authority\.pem\.gone/,
    ],
    [`${named}?sslmode=verify-full&sslrootcert=${file}`, /^opened$/],
    [`${url}?sslmode=verify-full&sslrootcert=${file}`, /certificate for another name.*verify-ca/],
    [`${url}?uselibpqcompat=true&sslmode=verify-ca&sslrootcert=${file}`, /^opened$/],
  ] as const)
    expect(await openAndClose(address).then(() => "opened", String)).toMatch(outcome);
});
