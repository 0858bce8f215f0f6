import { generateKeyPairSync } from "node:crypto";
import { expect, it } from "vitest";
import { tidyKey } from "./key.ts";

const { privateKey, publicKey } = generateKeyPairSync("rsa", { modulusLength: 2_048 });
const pem = privateKey.export({ type: "pkcs1", format: "pem" }).toString();
const locked = (type: "pkcs1" | "pkcs8") =>
  privateKey.export({ type, format: "pem", cipher: "aes-128-cbc", passphrase: "word" });

it.each(
  Object.entries({
    "as it is": pem,
    "from Windows": `\uFEFF${pem.replaceAll("\n", "\r\n")}`,
    "with spaces for line ends": pem.replaceAll("\n", " "),
    "with no line ends": pem.replaceAll("\n", ""),
    "from a file of settings": `PRIVATE_KEY=${JSON.stringify(pem)}`,
    indented: pem.replace(/^/gm, "    "),
    "without its first and last lines": pem.replace(/^-.*$/gm, ""),
    "in base64": btoa(pem),
    "as PKCS #8": privateKey.export({ type: "pkcs8", format: "pem" }).toString(),
  }),
)("reads a key that is pasted %s", (_, pasted) => {
  expect(tidyKey(pasted)).toBe(pem.trim());
});

it.each([
  ["half a key", pem.slice(0, 900), "not all of it"],
  ["a client secret", "0123456789abcdef0123456789abcdef01234567", "client secret"],
  ["the public key", publicKey.export({ type: "spki", format: "pem" }), "not the App's private key"],
  [
    "another kind of key",
    generateKeyPairSync("ed25519").privateKey.export({ type: "pkcs8", format: "pem" }),
    "not the App's",
  ],
  ["a locked key", locked("pkcs1"), "passphrase"],
  ["a locked PKCS #8 key", locked("pkcs8"), "passphrase"],
])("says what is wrong with %s", (_, pasted, words) => {
  expect(() => tidyKey(pasted.toString())).toThrow(words);
});
