import { expect, it } from "vitest";
import { redact } from "./redact.ts";

it("removes every copy of a secret, plain or as it appears in a URL", () => {
  expect(redact("a/b+c$& then a%2Fb%2Bc%24%26 then a/b+c$&", ["a/b+c$&"])).toBe(
    "[redacted] then [redacted] then [redacted]",
  );
});

it("leaves nothing of a secret that contains another", () => {
  expect(redact("token-and-more", ["token", "token-and-more"])).toBe("[redacted]");
});

it("ignores secrets that are missing or too short to be one", () => {
  expect(redact("an example", [undefined, "", "an"])).toBe("an example");
});
