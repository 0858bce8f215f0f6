import { useCallback, useLayoutEffect, useRef } from "react";

/** A handler that is always the same function, so that it draws no row again, and always calls the latest `act`. */
export function useLatest<Args extends unknown[]>(act: (...args: Args) => void): (...args: Args) => void {
  const latest = useRef(act);
  useLayoutEffect(() => {
    latest.current = act;
  });
  return useCallback((...args) => latest.current(...args), []);
}
