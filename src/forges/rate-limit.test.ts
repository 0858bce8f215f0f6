import { expect, it } from "vitest";
import { rateLimitWaitMs } from "./rate-limit.ts";

const NOW = 1_000_000;
const SPENT = { "x-ratelimit-remaining": "0", "x-ratelimit-reset": "1030" };

it.each([
  [429, { "retry-after": "7" }, "", 7000],
  [429, { "retry-after": new Date(NOW + 9000).toUTCString() }, "", 9000],
  [403, { ...SPENT, "retry-after": "7" }, "", 7000],
  [403, SPENT, "", 30_000],
  [403, { ...SPENT, "x-ratelimit-reset": "900" }, "", 0],
  [429, { "retry-after": "soon" }, "", 60_000],
  [403, {}, "You have exceeded a secondary rate limit", 60_000],
  [403, { ...SPENT, "x-ratelimit-remaining": "12" }, "Resource not accessible", undefined],
  [404, SPENT, "", undefined],
])("reads %i with %j and %j as a wait of %s ms", (status, headers, text, waitMs) => {
  expect(rateLimitWaitMs({ status, headers: new Headers(headers), text }, NOW)).toBe(waitMs);
});
