import { useEffect } from "react";
import alertIcon from "./favicon-alert.svg?no-inline";

/** Puts the number of runs that need someone before the tab's title, and a dot on its icon. */
export function useTabAlert(count: string | undefined): void {
  useEffect(() => {
    if (!count) return;
    const mark = `(${count}) `;
    const icon = document.querySelector("link[rel=icon]");
    const markTitle = (): void => {
      if (!document.title.startsWith(mark)) document.title = mark + document.title;
    };
    // Each view names the tab for itself, whenever it likes.
    const renames = new MutationObserver(markTitle);
    renames.observe(document.head, { subtree: true, childList: true, characterData: true });
    markTitle();
    icon?.setAttribute("href", alertIcon);
    return () => {
      renames.disconnect();
      if (document.title.startsWith(mark)) document.title = document.title.slice(mark.length);
      icon?.setAttribute("href", "/favicon.svg");
    };
  }, [count]);
}
