import { useEffectEvent, useLayoutEffect } from "react";
import type { Shortcut } from "./table.ts";

/** Returning false passes the key on. So does having no handler. */
type Handlers = { [Name in Shortcut]?: false | ((event?: KeyboardEvent) => unknown) };

const views: ((name: Shortcut, event?: KeyboardEvent) => boolean)[] = [];

/** Binds shortcuts for as long as the component is on the page. */
export function useShortcuts(handlers: Handlers): void {
  const handle = useEffectEvent((name: Shortcut, event?: KeyboardEvent): boolean => {
    const handler = handlers[name];
    return handler ? handler(event) !== false : false;
  });
  // Before the paint, so that a key works as soon as its view can be seen.
  useLayoutEffect(() => {
    const view: (typeof views)[number] = (name, event) => handle(name, event);
    views.push(view);
    return () => void views.splice(views.indexOf(view), 1);
  }, []);
}

/** Whether anything took it. The newest view is asked first, so a run comes before the frame around it. */
export function runShortcut(name: Shortcut, event?: KeyboardEvent): boolean {
  return views.toReversed().some((view) => view(name, event));
}
