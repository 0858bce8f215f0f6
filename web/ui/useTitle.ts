import { useEffect } from "react";

/** Names the browser's tab after the view. */
export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Ridealong`;
    return () => {
      document.title = "Ridealong";
    };
  }, [title]);
}
