import i18next from "i18next";

const UNITS = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
  ["second", 1_000],
] as const;

/** Making an Intl formatter costs far more than using one, so each is kept for its language and options. */
function kept<Options, Formatter>(
  Kind: new (language: string, options?: Options) => Formatter,
): (options?: Options) => Formatter {
  const made = new Map<string, Formatter>();
  return (options) => {
    const key = `${i18next.language} ${JSON.stringify(options)}`;
    const formatter = made.get(key) ?? new Kind(i18next.language, options);
    made.set(key, formatter);
    return formatter;
  };
}

const numbers = kept<Intl.NumberFormatOptions, Intl.NumberFormat>(Intl.NumberFormat);
const dates = kept<Intl.DateTimeFormatOptions, Intl.DateTimeFormat>(Intl.DateTimeFormat);
const relativeTimes = kept<Intl.RelativeTimeFormatOptions, Intl.RelativeTimeFormat>(Intl.RelativeTimeFormat);

export function formatNumber(value: number, options?: Intl.NumberFormatOptions): string {
  return numbers(options).format(value);
}

/** A running clock: "12:40", or "1:02:40". */
export function formatClock(ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 1_000));
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  const pad = (count: number): string => String(count % 60).padStart(2, "0");
  return hours > 0 ? `${hours}:${pad(minutes)}:${pad(seconds)}` : `${minutes}:${pad(seconds)}`;
}

/** A length of time in its largest unit: "45 sec", "12 min", "1 hr 30 min". Hours and days add the next. */
export function formatDuration(ms: number): string {
  const spell = (count: number, unit: string): string =>
    formatNumber(Math.floor(count), { style: "unit", unit });
  for (const [index, [unit, size]] of UNITS.entries()) {
    if (ms < size) continue;
    const next = index < 2 ? UNITS[index + 1] : undefined;
    const whole = spell(ms / size, unit);
    return next && ms % size >= next[1] ? `${whole} ${spell((ms % size) / next[1], next[0])}` : whole;
  }
  return spell(0, "second");
}

/** Null is a model with no price, which is never shown as zero. */
export function formatCost(usd: number | null): string {
  if (usd === null) return i18next.t("unknownCost");
  const dollars = (amount: number): string =>
    formatNumber(amount, { style: "currency", currency: "USD", currencyDisplay: "narrowSymbol" });
  return usd > 0 && usd < 0.01 ? `<${dollars(0.01)}` : dollars(usd);
}

/** "12.3K". */
export function formatTokens(count: number): string {
  return formatNumber(count, { notation: "compact", maximumFractionDigits: 1 });
}

/** "5 minutes ago". Under a minute, or ahead of this machine's clock, is "now". */
export function formatRelative(at: string, now: number): string {
  const elapsed = now - Date.parse(at);
  const words = relativeTimes({ numeric: "auto" });
  const [unit, size] = UNITS.find(([, size]) => elapsed >= size) ?? UNITS[3];
  return words.format(unit === "second" ? 0 : -Math.floor(elapsed / size), unit);
}

export function formatDateTime(at: string, options?: Intl.DateTimeFormatOptions): string {
  return dates({ dateStyle: "medium", timeStyle: "short", ...options }).format(new Date(at));
}
