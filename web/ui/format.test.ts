import i18next from "i18next";
import { beforeEach, expect, it } from "vitest";
import { formatClock, formatCost, formatDuration, formatRelative } from "./format.ts";
import * as strings from "./strings.ts";

beforeEach(async () => {
  await i18next.init({
    lng: "en",
    defaultNS: "ui",
    resources: { en: { ui: strings.en }, it: { ui: strings.it } },
  });
});

it.each([
  [-5_000, "0:00", "0 sec"],
  [59_999, "0:59", "59 sec"],
  [760_000, "12:40", "12 min"],
  [3_600_000, "1:00:00", "1 hr"],
  [5_400_000, "1:30:00", "1 hr 30 min"],
  [93_600_000, "26:00:00", "1 day 2 hr"],
])("shows %i ms as %s on a clock and %s in words", (ms, clock, words) => {
  expect([formatClock(ms), formatDuration(ms)]).toEqual([clock, words]);
});

it("never shows an unknown or tiny cost as zero", () => {
  expect([null, 0, 0.004, 0.21].map(formatCost)).toEqual(["unknown", "$0.00", "<$0.01", "$0.21"]);
});

it("takes a time ahead of this machine's clock for now", () => {
  const at = "2030-01-01T12:00:00Z";
  expect(formatRelative(at, Date.parse(at) - 90_000)).toBe("now");
  expect(formatRelative(at, Date.parse(at) + 300_000)).toBe("5 minutes ago");
});

it("follows the chosen language", async () => {
  await i18next.changeLanguage("it");
  expect(formatCost(null)).toBe("sconosciuto");
  expect(formatCost(0.21)).toMatch(/^0,21\s\$$/);
});
