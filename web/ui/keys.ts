import type { KeyboardEvent } from "react";

/** Safari ends a composition before the keydown that ended it, and marks that keydown with this code alone. */
const INPUT_METHOD_KEY_CODE = 229;

export const SEND_KEYS = /Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘↵" : "Ctrl ↵";

/** Whether the key was meant for an input method, such as the Enter that picks a Japanese word. */
export function isComposing({ nativeEvent }: KeyboardEvent): boolean {
  return nativeEvent.isComposing || nativeEvent.keyCode === INPUT_METHOD_KEY_CODE;
}

export function isSendKey(event: KeyboardEvent): boolean {
  return event.key === "Enter" && (event.metaKey || event.ctrlKey) && !isComposing(event);
}
