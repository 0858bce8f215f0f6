import { expect, it, onTestFinished } from "vitest";
import { openStoreOf } from "../../test/support/database.ts";
import { tempDir } from "../../test/support/git.ts";
import { createFirstLink, createPasswordLink, redeemLoginLink } from "./links.ts";
import { addUser, ensureFirstAdmin } from "./users.ts";

async function newInstallation() {
  const { transact, close } = await openStoreOf(tempDir());
  onTestFinished(close);
  const firstLink = async () => (await transact((tx) => createFirstLink(tx, "")))?.split("=")[1];
  return { transact, firstLink };
}

it("gives first links until someone signs in, which ends the others", async () => {
  const { transact, firstLink } = await newInstallation();
  const [used = "", spare = ""] = [await firstLink(), await firstLink()];
  expect(spare).not.toBe("");

  expect(await transact((tx) => redeemLoginLink(tx, used))).toBeDefined();

  expect(await transact((tx) => redeemLoginLink(tx, spare))).toBeUndefined();
  await transact((tx) => tx.db.deleteFrom("credentials").execute());
  expect(await firstLink()).toBeUndefined();
});

it("gives no first link once someone is invited", async () => {
  const { transact, firstLink } = await newInstallation();
  await transact(ensureFirstAdmin);
  expect(await firstLink()).toBeDefined();
  await transact((tx) => addUser(tx, { name: "Owner", email: "owner@example.com", isAdmin: true }));
  expect(await firstLink()).toBeUndefined();
});

it("knows which links only this machine can open", async () => {
  const { transact } = await newInstallation();
  const { id: userId } = await transact(ensureFirstAdmin);
  const local = ["localhost", "app.localhost", "127.0.0.2", "[::1]", "[::ffff:127.0.0.1]", "0.0.0.0"];
  for (const host of [...local, "localhost.example.com", "192.0.2.1"]) {
    const { isLoopback } = await transact((tx) => createPasswordLink(tx, `http://${host}:4780`, { userId }));
    expect([host, isLoopback]).toEqual([host, local.includes(host)]);
  }
});
