# A bug whose cause is two files away from its symptom.
task: >-
  After one client is created with a header of its own, every later client sends that header too. Find the cause and
  fix it there. A client's own headers must still be added to the default ones.
files:
  src/client.js: |
    import { settingsWith } from "./settings.js";

    export function createClient(options = {}) {
      const settings = settingsWith(options);
      return { describe: (path) => ({ path, headers: settings.headers, timeoutMs: settings.timeoutMs }) };
    }
  src/settings.js: |
    import { merge } from "./merge.js";

    const DEFAULTS = { timeoutMs: 1000, headers: { accept: "text/plain" } };

    export const settingsWith = (options) => merge(DEFAULTS, options);
  src/merge.js: |
    function isNested(value) {
      return typeof value === "object" && value !== null;
    }

    /** Gives `base` with `extra` laid over it, and changes neither. */
    export function merge(base, extra) {
      const result = { ...base };
      for (const [key, value] of Object.entries(extra)) {
        result[key] = isNested(value) && isNested(base[key]) ? Object.assign(base[key], value) : value;
      }
      return result;
    }
test: |
  import { createClient } from "./src/client.js";
  import { merge } from "./src/merge.js";
  const base = { a: { b: 1 } };
  createClient({ headers: { team: "red" } }).describe("/").headers ==> {"accept": "text/plain", "team": "red"}
  createClient().describe("/") ==> {"path": "/", "headers": {"accept": "text/plain"}, "timeoutMs": 1000}
  [merge(base, { a: { c: 2 } }), base] ==> [{"a": {"b": 1, "c": 2}}, {"a": {"b": 1}}]
solution:
  - { path: src/merge.js, from: Object.assign(, to: merge( }
comment:
  path: src/merge.js
  line: value !== null
  body: Arrays count as nested here, so two lists get mixed by index. A list should replace the other whole.
  test: |
    import { merge } from "./src/merge.js";
    merge({ ports: [1, 2, 3] }, { ports: [9] }) ==> {"ports": [9]}
  becomes: value !== null && !Array.isArray(value)
