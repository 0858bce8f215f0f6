# A feature.
task: >-
  Let parseDuration take several parts, such as "1h30m" or "1h 30m 15s", and add the unit "d" for days.
  Text that is not wholly a duration must still throw.
files:
  src/duration.js: |
    const SECONDS = { s: 1, m: 60, h: 3600 };

    /** Gives seconds. */
    export function parseDuration(text) {
      const match = /^(\d+)([smh])$/.exec(text);
      if (!match) refuse(text);
      return Number(match[1]) * SECONDS[match[2]];
    }

    function refuse(text) {
      throw new Error(`Not a duration: ${text}`);
    }
test: |
  import { parseDuration } from "./src/duration.js";
  ["45s", "2d", "2h5m", "1d 1h 1m 1s"].map((text) => parseDuration(text)) ==> [45, 172800, 7500, 90061]
  ["", "h", "12", "1h30", "1h soon", "in 5m", "3w"].filter((text) => !thrown(() => parseDuration(text))) ==> []
solution:
  - path: src/duration.js
    from: "h: 3600"
    to: "h: 3600, d: 86400"
  - path: src/duration.js
    from: /^(\d+)([smh])$/
    to: /^\d+[smhd]( ?\d+[smhd])*$/
  - path: src/duration.js
    from: Number(match[1]) * SECONDS[match[2]]
    to: "[...text.matchAll(/(\\d+)(\\w)/g)].reduce((sum, [, count, unit]) => sum + count * SECONDS[unit], 0)"
comment:
  path: src/duration.js
  line: throw new Error(
  body: Callers need to tell this from other failures. Throw a RangeError.
  test: |
    import { parseDuration } from "./src/duration.js";
    ["", "soon", "1h30"].map((text) => thrown(() => parseDuration(text))) ==> ["RangeError", "RangeError", "RangeError"]
  becomes: throw new RangeError(
