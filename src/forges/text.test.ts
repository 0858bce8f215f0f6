import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { cut, escapeQuickActions, plainBody, plainTitle } from "./text.ts";

describe("plainTitle", () => {
  it.each([
    ["wip:Add a page", "Add a page"],
    ["[Draft] (draft) Draft - Add a page", "Add a page"],
    ["\u0085fixup! Add\r\na\0page", "Add a page"],
    ["WIP:", "Changes from the agent"],
    ["Draft the release notes", "Draft the release notes"],
    ["Wipe the cache: WIP: later", "Wipe the cache: WIP: later"],
  ])("turns %j into %j", (title, plain) => {
    expect(plainTitle(title)).toBe(plain);
  });
});

describe("cut", () => {
  it("leaves text that just fits", () => {
    expect(cut("abcde", 5)).toBe("abcde");
  });

  it("keeps as many whole characters as fit", () => {
    const characters = fc.array(fc.constantFrom("a", "e\u0301", "😀", "👩‍👩‍👧", "🇮🇹", "漢"), {
      minLength: 40,
    });
    fc.assert(
      fc.property(characters, fc.integer({ min: 1, max: 39 }), (all, limit) => {
        const fitting = all.filter((_, at) => all.slice(0, at + 1).join("").length < limit);
        expect(cut(all.join(""), limit)).toBe(`${fitting.join("")}…`);
      }),
      { seed: 1 },
    );
  });
});

describe("escapeQuickActions", () => {
  it.each([
    ["/merge", "\\/merge"],
    ["Done.\r\n/assign @admin\n/CLOSE ", "Done.\n\\/assign @admin\n\\/CLOSE "],
    [" /merge", " \\/merge"],
    ["Done.\n\r\0/mer\0ge", "Done.\n\n\\/merge"],
    ["```\n/merge\n```", "```\n\\/merge\n```"],
  ])("turns %j into %j", (body, escaped) => {
    expect(escapeQuickActions(plainBody(body))).toBe(escaped);
  });

  it.each(["/usr/bin/env node", "// A comment", "/* A comment */", "Type /merge", "\\/merge"])(
    "leaves %j",
    (body) => {
      expect(escapeQuickActions(body)).toBe(body);
    },
  );
});
