import { GROUPS, type Shortcut, shortcutsIn } from "./table.ts";

interface Press {
  key: string;
  code: string;
  shiftKey: boolean;
  ctrlKey: boolean;
  metaKey: boolean;
  altKey: boolean;
  getModifierState(name: "AltGraph"): boolean;
}

const TABLE = GROUPS.flatMap(shortcutsIn);
const MODIFIERS = ["Shift", "Control", "Meta", "Alt", "AltGraph", "CapsLock"];
const OTHER_ALPHABET = /^(?!\p{Script=Latin})[\p{L}\p{M}]+$/u;

/**
 * A press, as the table writes it. It goes by the character typed, wherever a layout puts that.
 * Only an alphabet with no Latin letters goes by the key's position.
 */
export function chordOf(press: Press): string | undefined {
  if (MODIFIERS.includes(press.key)) return undefined;
  const position = OTHER_ALPHABET.test(press.key) ? /^Key(.)$/.exec(press.code)?.[1] : undefined;
  const typed = position ?? press.key;
  const key = typed.length === 1 ? typed.toLowerCase() : typed;
  // Shift and AltGr are how some layouts reach a symbol, so there they do not count.
  const isSymbol = /^[^a-z]$/.test(key);
  if (isSymbol && press.getModifierState("AltGraph")) return key;
  const held = [
    (press.ctrlKey || press.metaKey) && "Mod",
    press.altKey && "Alt",
    press.shiftKey && !isSymbol && "Shift",
  ];
  return [...held.filter(Boolean), key].join("+");
}

/** Whether it types a character, as dictation or a slip of the hand may. */
export function isCharacter(chord: string): boolean {
  return /^(Shift\+)?.$/.test(chord);
}

export function beginsSequence(chord: string): boolean {
  return TABLE.some(([, keys]) => keys.startsWith(`${chord} `));
}

/** Views that never show together may share keys. */
export function shortcutsFor(pressed: string): Shortcut[] {
  return TABLE.filter(([, keys]) => keys === pressed).map(([name]) => name);
}
