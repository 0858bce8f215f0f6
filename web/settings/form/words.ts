import { t } from "i18next";
import { clip } from "../../../src/protocol/clip.ts";
import { say } from "../../../src/protocol/messages.ts";
import { ApiError } from "../../api/client.ts";
import { errorWords, type Fault, faultsOf, serverWords } from "../../messages/server-words.ts";

const QUOTED_CHARS = 1_000;

/**
 * The form's field for a name in the API or the code of a refusal, where it is not called the same. With a number,
 * one of the field's units is that many of the API's.
 */
export type Aliases<Name = string> = Record<string, Name | readonly [Name, number]>;

/** Each fault of a refused save in words, with the field that it is about, if it has one. */
export function placedFaults(
  error: unknown,
  names: string[],
  aliases: Aliases = {},
): { name?: string; words: string }[] {
  const known = new Map([...names.map((name) => [name, name] as const), ...Object.entries(aliases)]);
  const blamed = error instanceof ApiError ? known.get(error.coded.code ?? "") : undefined;
  if (typeof blamed === "string") return [{ name: blamed, words: errorWords(error) }];
  return faultsOf(error).map(({ path, fault }) => {
    const at = path.findLastIndex((part) => known.has(part));
    const found = known.get(path[at] ?? "");
    const [name, unit = 1] = typeof found === "object" ? found : [found];
    const scaled = inUnit(fault, unit);
    const words = serverWords(scaled.text, scaled);
    // What follows the field is a place in its list, or a name that the person typed.
    const within = name && path.slice(at + 1).join(".");
    if (!within) return { name, words };
    if (!/^\d+$/.test(within)) return { name, words: `${within}: ${words}` };
    return { name, words: t("entry", { ns: "settings", number: Number(within) + 1, fault: words }) };
  });
}

function inUnit(fault: Fault["fault"], unit: number): Fault["fault"] {
  const { code, params } = fault;
  if (code !== "input.too_big" && code !== "input.too_small") return fault;
  const inward = code === "input.too_big" ? Math.floor : Math.ceil;
  return say(code, { limit: inward((Number(params?.limit) * 100) / unit) / 100 });
}

/** What someone else has saved in a field, as its control would show it. */
export function clashWords(value: unknown, control: Element | null): string {
  if (typeof value !== "string") return t("changedSomehow", { ns: "settings" });
  const options = control instanceof HTMLSelectElement ? [...control.options] : [];
  const shown = options.find((option) => option.value === value)?.text ?? clip(value, QUOTED_CHARS);
  return t(shown ? "changedTo" : "changedToNothing", { ns: "settings", value: shown });
}
