import { useRef } from "react";
import { useTranslation } from "react-i18next";
import { api, isStatus } from "../api/client.ts";

const TRIES = 3;

/** Changes something that the server takes only whole. If someone else saves first, `change` gets their version. */
export async function changeWhole<Content>(
  path: string,
  change: (current: Content) => unknown,
): Promise<void> {
  for (let tries = 1; ; tries++) {
    let ifMatch: string | undefined;
    const current = await api.get<Content>(path, {
      onVersion(version) {
        ifMatch = version;
      },
    });
    try {
      return await api.put(path, await change(current), { ifMatch });
    } catch (error) {
      if (!isStatus(error, 412) || tries === TRIES) throw error;
    }
  }
}

/** Is shown the item that a save is about to replace, and throws to stop it. */
export type OverwriteCheck = (current: object | undefined) => void;

/** Stops a form's save, once, when the item is no longer as the form opened it. */
export function useOverwriteCheck(opened: object | undefined): OverwriteCheck {
  const { t } = useTranslation("settings");
  const known = useRef(JSON.stringify(opened));
  return (current) => {
    if (JSON.stringify(current) === known.current) return;
    known.current = JSON.stringify(current);
    throw new Error(t(current ? "changedMeanwhile" : "removedMeanwhile"));
  };
}

/** Puts `replacements` where the item called `name` is, or else at the end. */
export function replaced(
  items: readonly { name: string }[],
  name: string | undefined,
  replacements: object[],
  check?: OverwriteCheck,
): object[] {
  const at = items.findIndex((item) => item.name === name);
  check?.(items[at]);
  return (items as object[]).toSpliced(at < 0 ? items.length : at, 1, ...replacements);
}
