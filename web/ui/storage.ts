interface Stored {
  read(): string | undefined;
  /** Empty text removes the entry. */
  write(text: string): void;
}

/** Drops the drafts, and whatever else this tab keeps for the person using it. */
export function forgetTab(): void {
  try {
    sessionStorage.clear();
  } catch {
    // Blocked storage holds nothing.
  }
}

/** One entry in the browser's storage. Where storage is blocked or full, the page just forgets. */
export function stored(area: "localStorage" | "sessionStorage", name: string): Stored {
  const key = `ridealong:${name}`;
  return {
    read() {
      try {
        return window[area].getItem(key) ?? undefined;
      } catch {
        return undefined;
      }
    },
    write(text) {
      try {
        if (text === "") window[area].removeItem(key);
        else window[area].setItem(key, text);
      } catch {
        // The text is still on the page.
      }
    },
  };
}
