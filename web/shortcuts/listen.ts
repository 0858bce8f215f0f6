import { runShortcut } from "./bindings.ts";
import { beginsSequence, chordOf, isCharacter, shortcutsFor } from "./keys.ts";

const SEQUENCE_MS = 2_000;
const TAKES_TYPING = "textarea, select, input:not([type=checkbox], [type=radio]), [contenteditable=true]";

let lastInput: "key" | "pointer" | undefined;

/** Whether the latest thing that the person did on this page was to press a key. */
export function isKeying(): boolean {
  return lastInput === "key";
}

/** Turns key presses into shortcuts, until the function that it returns is called. */
export function listen(takesCharacters: boolean): () => void {
  let begun: { chord: string; until: number } | undefined;

  function onKeyDown(event: KeyboardEvent): void {
    // Autofill sends a keydown with no key.
    const chord = event.key ? chordOf(event) : undefined;
    if (!chord) return;
    lastInput = "key";
    const first = begun && event.timeStamp < begun.until ? begun.chord : undefined;
    begun = undefined;
    if (isSpokenFor(event, chord) || (isCharacter(chord) && !takesCharacters)) return;

    if (beginsSequence(chord)) begun = { chord, until: event.timeStamp + SEQUENCE_MS };
    else if (shortcutsFor(first ? `${first} ${chord}` : chord).some((name) => runShortcut(name, event))) {
      event.preventDefault();
    }
  }

  function onPointerDown(): void {
    lastInput = "pointer";
  }

  const listening = new AbortController();
  document.addEventListener("keydown", onKeyDown, { signal: listening.signal });
  document.addEventListener("pointerdown", onPointerDown, { signal: listening.signal });
  return () => listening.abort();
}

function isSpokenFor(event: KeyboardEvent, chord: string): boolean {
  if (event.defaultPrevented || event.isComposing || isCovered()) return true;
  return chord !== "Escape" && isTyping(event.target);
}

export function isCovered(): boolean {
  return document.querySelector("[role=dialog], [role=menu]") !== null;
}

export function isTyping(target: EventTarget | null): boolean {
  return target instanceof Element && target.matches(TAKES_TYPING);
}
