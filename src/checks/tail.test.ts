import { expect, test } from "vitest";
import { createTail } from "./tail.ts";

function tailOf(...chunks: string[]) {
  const tail = createTail();
  for (const chunk of chunks) tail.add(chunk);
  return tail.read();
}

test("escapes are removed, even when they arrive in pieces", () => {
  expect(tailOf("\x1b[3", "1mred\x1b[0m\t\x1b]0;title\x07\x1b(B\0done\r\n\x1b[1")).toBe("red\tdone\n");
});

test("a progress bar leaves only its last state", () => {
  expect(tailOf("10%\r50%", "\r100%\nnext")).toBe("100%\nnext");
});

test("long output keeps its end, in whole characters, and says that it was cut", () => {
  const text = tailOf("start", "🙂".repeat(100_000), "end");
  expect(text).toMatch(/^\[Earlier output is left out\.\]\n.*🙂end$/u);
  expect(text).toHaveLength(8_000);
  expect(text.isWellFormed()).toBe(true);
});
