import type { ConnectorInput } from "../protocol/api/connectors.ts";
import { forgeBehind } from "./forge.ts";

const ORIGIN = /\bhttps?:\/\/[^\s/?#"',]+/gi;

/** Which secrets a change would send somewhere that they were not given for. */
export function movedSecrets(
  saved: ConnectorInput,
  next: ConnectorInput,
): Record<"token" | "env" | "masks", boolean> {
  const gains = (placesOf: (connector: ConnectorInput) => (string | undefined)[]): boolean =>
    placesOf(next).some((place) => place && !placesOf(saved).includes(place));
  return {
    token: gains((each) => [
      each.url?.split(/[?#]/)[0],
      forgeBehind(each)?.gitUrl,
      forgeBehind(each)?.apiUrl,
    ]),
    // A program is told its server in an argument or a variable.
    env: gains(({ command, args = [], env = {} }) => [
      command,
      ...originsIn([...args, ...Object.values(env)]),
    ]),
    masks: gains(({ url = "", args = [] }) => originsIn([url, ...args])),
  };
}

function originsIn(texts: string[]): string[] {
  return texts.flatMap((text) => text.match(ORIGIN) ?? []).map((origin) => origin.replace(/\/\/.*@/, "//"));
}
