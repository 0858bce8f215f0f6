import { startTransition, useEffect, useState } from "react";

const ROWS_AT_ONCE = 8;
const BETWEEN_MS = 30;

/** The rows to draw. If it `startsEmpty`, they first come a few at a time, from the last, so that no task is long. */
export function useGradually<Row>(rows: readonly Row[], startsEmpty: boolean): readonly Row[] {
  const [room, setRoom] = useState(startsEmpty ? 0 : Infinity);
  const fitsAll = room > rows.length;
  useEffect(() => {
    if (room === Infinity) return;
    // As a transition it gives way to whatever else is to be drawn, and does not join its task.
    const widen = (): void => startTransition(() => setRoom(fitsAll ? Infinity : room + ROWS_AT_ONCE));
    const timer = setTimeout(widen, BETWEEN_MS);
    return () => clearTimeout(timer);
  }, [room, fitsAll]);
  return fitsAll ? rows : rows.slice(rows.length - room);
}
