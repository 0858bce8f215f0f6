import { scryptSync } from "node:crypto";
import { expect, it } from "vitest";
import { hashPassword, isPassword } from "./passwords.ts";

const SALT = Buffer.from("salt");
const KEY = scryptSync("caf\u00e9", SALT, 32, { N: 16, r: 8, p: 2 });
const CHEAP_HASH = `scrypt$16$8$2$${SALT.toString("base64")}$${KEY.toString("base64")}`;

it("stores its cost and a fresh salt with each hash", async () => {
  const [one, other] = await Promise.all([hashPassword("same"), hashPassword("same")]);
  expect(one).toMatch(/^scrypt\$131072\$8\$1\$/);
  expect(one).not.toBe(other);
});

it("checks a hash at the cost that it was made with, however an accent is spelt", async () => {
  const tries = ["caf\u00e9", "cafe\u0301", "cafe"].map((password) => isPassword(password, CHEAP_HASH));
  expect(await Promise.all(tries)).toEqual([true, true, false]);
});

it("refuses to queue without end", async () => {
  const tries = await Promise.allSettled(Array.from({ length: 50 }, () => isPassword("", CHEAP_HASH)));
  expect([tries[0], tries[49]]).toMatchObject([{ value: false }, { reason: { kind: "unavailable" } }]);
});
