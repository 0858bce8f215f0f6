/**
 * Every shortcut, as the sheet groups them. Keys that are pressed in turn have a space between them,
 * and `Mod` is Command or Control. No letter decides anything by itself: a stray one can only move or open.
 */
export const SHORTCUTS = {
  anywhere: { sheet: "?", runs: "g r", projects: "g p", needsYou: "g n", newRun: "c" },
  runList: { nextRun: "j", previousRun: "k" },
  run: {
    activity: "g a",
    changes: "g c",
    steer: "s",
    continue: "Shift+c",
    send: "Mod+Enter",
    leaveBox: "Escape",
  },
  files: {
    nextFile: "j",
    previousFile: "k",
    nextEdit: "n",
    previousEdit: "p",
    allEdits: "a",
    rewind: "u",
    findFile: "t",
    seen: "Shift+v",
    fold: "x",
    wholeFile: "e",
    follow: "f",
  },
  lines: {
    nextLine: "ArrowDown",
    previousLine: "ArrowUp",
    nextChange: "Shift+j",
    previousChange: "Shift+k",
    pageDown: "PageDown",
    pageUp: "PageUp",
    firstLine: "Home",
    lastLine: "End",
    pickDown: "Shift+ArrowDown",
    pickUp: "Shift+ArrowUp",
    comment: "Enter",
  },
} as const;

export type Group = keyof typeof SHORTCUTS;
export type Shortcut = { [Name in Group]: keyof (typeof SHORTCUTS)[Name] }[Group];

export const GROUPS = Object.keys(SHORTCUTS) as Group[];

export function shortcutsIn(group: Group): [name: Shortcut, keys: string][] {
  return Object.entries(SHORTCUTS[group]) as [Shortcut, string][];
}
