import fc from "fast-check";
import { expect, it } from "vitest";
import { sanitise } from "./sanitise.ts";

it.each([
  ["a title", "\u001b]0;title\u0007", "\\u001b]0;title\\u0007"],
  ["a one-byte escape", "\u009b2J", "\\u009b2J"],
  ["overwriting", "safe\rover\bwritten", "safe\\u000dover\\u0008written"],
  ["reordering", "a\u202eb\u2066c\u061c", "a\\u202eb\\u2066c\\u061c"],
])("spells out %s", (_, text, spelled) => {
  expect(sanitise(text)).toBe(spelled);
});

it("leaves tabs, line ends and every script alone", () => {
  const text = "\tè שלום 👩‍💻\r\n日本語\n";
  expect(sanitise(text)).toBe(text);
});

it("keeps the meaning of JSON", () => {
  const unit = fc.constantFrom("\\", '"', "u", "\r", "\n", "\u001b", "\u007f", "\u009b", "\u202e", "\u2028");
  fc.assert(
    fc.property(fc.string({ unit }), (text) => {
      const json = sanitise(JSON.stringify(text));
      expect(json).toMatch(/^[ -~]*$/);
      expect(JSON.parse(json)).toBe(text);
    }),
    { seed: 1 },
  );
});
