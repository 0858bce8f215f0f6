import fc from "fast-check";
import { expect, it } from "vitest";
import { fakeToken, noise } from "../../test/support/guard.ts";
import { maskSecrets } from "../guard/secrets.ts";
import { clip } from "../protocol/clip.ts";
import { splitLines } from "../workspace/text.ts";
import { excerptOf, quotable } from "./quotes.ts";

const header = ["-----BEGIN RSA", "PRIVATE KEY-----"].join(" ");
const keyLines = noise(640).match(/.{64}/g) ?? [];
const key = [header, ...keyLines, header.replace("BEGIN", "END")].join("\n");
const token = fakeToken();

it("quotes any lines as they stand once the whole file is masked", () => {
  const piece = fc.oneof(
    fc.constantFrom(
      "\n",
      "\n\n",
      "é😀",
      token,
      key,
      `token = "${noise(40)}"`,
      `db://app:${noise(20)}@db.net`,
    ),
    fc.nat(700).map((length) => "-".repeat(length)),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 12 }), fc.nat(15), fc.nat(20), (pieces, skipped, count) => {
      const text = pieces.join(" ");
      const whole = splitLines(maskSecrets(text)).map((line) => clip(line, 500));
      expect(quotable(text).quote(skipped + 1, count)).toEqual(whole.slice(skipped, skipped + count));
    }),
    { seed: 1, numRuns: 300 },
  );
});

it("shows no part of a secret that lies where it stops reading a long line", () => {
  for (let length = 3_930; length < 4_010; length++) {
    const [quoted] = quotable(`${token}${"a".repeat(length - token.length)} ${token} end`).quote(1, 1);
    expect(quoted).toMatch(/^\[secret\]( (\[secret\]( (e|en|end)?)?)?)?$/);
  }
});

it("finds a comment's lines wherever they stand in a long file, down to its unended last line", async () => {
  const text = quotable(`a\nb\n${"\n".repeat(5_000)}  a\n  b`);
  const by = { id: "ann", name: "Ann" };
  const comment = {
    id: "c",
    by,
    kind: "change",
    body: "",
    side: "new",
    line: 1,
    endLine: 2,
    ...excerptOf(text, 1, 2),
  } as const;
  expect(await text.find(comment, { line: 1, count: text.lineCount })).toEqual([
    { line: 1, count: 2 },
    { line: 5_003, count: 2 },
  ]);
});
