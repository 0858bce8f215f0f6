import { type RefObject, useLayoutEffect } from "react";
import { useShortcuts } from "../shortcuts/bindings.ts";
import { isCovered, isKeying, isTyping } from "../shortcuts/listen.ts";
import { DIALOG_CLOSED } from "../ui/Dialog.tsx";

/** Focuses the feed, or the file being read: by default, the one that the address names. */
export function focusView(view = location.pathname.endsWith("/changes") ? "changes" : "activity"): void {
  const first = (within: string): HTMLElement | null =>
    document.querySelector(`${within}:not([hidden]) [data-reading]:not([inert] *)`) ??
    document.querySelector(`${within}:not([hidden]) [tabindex]`);
  (first(`[data-view=${view}]`) ?? first("[data-view]"))?.focus({ preventScroll: true });
}

/** The card that asks for a decision, if the focus is in it. */
export function focusedDecision(): HTMLElement | undefined {
  return document.activeElement?.closest<HTMLElement>("[data-decision]") ?? undefined;
}

function focusedPart(): HTMLElement | undefined {
  return document.activeElement?.closest<HTMLElement>("[data-decision], [data-view]") ?? undefined;
}

/**
 * Most controls on a run's page go away once used, or when someone else decides first. The focus then
 * goes to the decision or the view that held the control, so that a keyboard never starts over.
 */
export function useFocusKeeper(page: RefObject<HTMLElement | null>): void {
  useShortcuts({ leaveBox: () => isTyping(document.activeElement) && retreat(focusedPart()) });

  useLayoutEffect(() => {
    if (!page.current) return;
    const cameByKey = isKeying();
    let control: Element | null = null;
    let part: HTMLElement | undefined;
    const remember = (): void => {
      control = document.activeElement;
      part = focusedPart();
    };
    const rescue = (): void => {
      if (!isKeying() || !document.activeElement?.matches("body, :disabled") || isCovered()) return;
      // The focus also leaves for the browser's own controls, and must be let go.
      if (control ? isGone(control) : cameByKey) retreat(part);
    };
    const changes = new MutationObserver(rescue);
    changes.observe(page.current, { subtree: true, childList: true, attributeFilter: ["disabled"] });
    document.addEventListener("focusin", remember);
    document.addEventListener(DIALOG_CLOSED, rescue);
    rescue();
    return () => {
      changes.disconnect();
      document.removeEventListener("focusin", remember);
      document.removeEventListener(DIALOG_CLOSED, rescue);
    };
  }, [page]);
}

function isGone(control: Element): boolean {
  return control.matches(":disabled") || control.getClientRects().length === 0;
}

function retreat(part: HTMLElement | undefined): void {
  if (part?.isConnected && !part.dataset.view) part.focus({ preventScroll: true });
  else focusView(part?.dataset.view);
}
