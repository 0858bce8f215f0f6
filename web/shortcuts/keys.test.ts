import { expect, it } from "vitest";
import { chordOf, isCharacter, shortcutsFor } from "./keys.ts";
import { GROUPS, shortcutsIn } from "./table.ts";

function press(key: string, code: string, ...held: string[]) {
  return {
    key,
    code,
    shiftKey: held.includes("Shift"),
    ctrlKey: held.includes("Control"),
    metaKey: held.includes("Meta"),
    altKey: held.includes("Alt"),
    getModifierState: (name: string) => held.includes(name),
  };
}

it.each([
  ["? on an Italian keyboard", press("?", "Minus", "Shift"), "?"],
  ["? behind AltGr, as Windows reports it", press("?", "KeyW", "Control", "Alt", "AltGraph"), "?"],
  ["a on AZERTY", press("a", "KeyQ"), "a"],
  ["j on Dvorak", press("j", "KeyC"), "j"],
  ["the J key in Russian", press("о", "KeyJ"), "j"],
  ["the J key in Greek, with Shift", press("Ξ", "KeyJ", "Shift"), "Shift+j"],
  ["a Turkish letter as itself", press("ü", "KeyG"), "ü"],
  ["j with Caps Lock on", press("J", "KeyJ"), "j"],
  ["an input method's key as no letter", press("Process", "KeyJ"), "Process"],
  ["Command and Enter", press("Enter", "Enter", "Meta"), "Mod+Enter"],
  ["Shift alone as nothing", press("Shift", "ShiftLeft", "Shift"), undefined],
])("reads %s", (_what, pressed, chord) => {
  expect(chordOf(pressed)).toBe(chord);
});

it("leaves the browser its own keys", () => {
  const theirs = [press("c", "KeyC", "Control"), press("с", "KeyC", "Meta"), press("Home", "Home", "Alt")];
  expect(theirs.flatMap((pressed) => shortcutsFor(String(chordOf(pressed))))).toEqual([]);
});

it("tells the keys that can be turned off from those that stay", () => {
  expect(["?", "Shift+j", "Enter", "Mod+Enter", "ArrowUp"].filter(isCharacter)).toEqual(["?", "Shift+j"]);
});

it("gives no two shortcuts of a run's page the same keys", () => {
  const keys = GROUPS.filter((group) => group !== "runList").flatMap((group) =>
    shortcutsIn(group).map(([, each]) => each),
  );
  expect(keys).toEqual([...new Set(keys)]);
});
