# A feature with state.
task: >-
  The cache grows without end. Give its constructor a limit, as in `new Cache(100)`. Past the limit, drop the entry
  that was least recently read or written. With no limit it works as now.
files:
  src/cache.js: |
    export class Cache {
      #entries = new Map();

      get(key) {
        return this.#entries.get(key);
      }

      set(key, value) {
        this.#entries.set(key, value);
      }

      /** For the status page. It does not count as reading. */
      keys() {
        return this.#entries.keys();
      }
    }
test: |
  import { Cache } from "./src/cache.js";
  const after = (limit, steps) => { const cache = new Cache(limit); for (const step of steps.split(" ")) step[1] ? cache.get(step[0]) : cache.set(step, 0); return [...cache.keys()].sort().join(""); };
  [after(2, "a b c"), after(2, "a b a? c"), after(2, "a b a c"), after(2, "a b z? b")] ==> ["bc", "ac", "ac", "ab"]
  after(undefined, "a b c d e") ==> "abcde"
  const cache = new Cache(1);
  (cache.set("k", 7), cache.set("k", 8), [cache.get("k"), cache.get("k")]) ==> [8, 8]
solution:
  - path: src/cache.js
    from: new Map();
    to: |-
      new Map();

        constructor(limit = Infinity) {
          this.limit = limit;
        }
  - path: src/cache.js
    from: return this.#entries.get(key);
    to: |-
      if (this.#entries.has(key)) this.set(key, this.#entries.get(key));
          return this.#entries.get(key);
  - path: src/cache.js
    from: this.#entries.set(key, value);
    to: |-
      this.#entries.delete(key);
          this.#entries.set(key, value);
          if (this.#entries.size > this.limit) this.#entries.delete(this.#entries.keys().next().value);
comment:
  path: src/cache.js
  line: return this.#entries.keys();
  body: A live iterator is a trap once reading reorders the entries. Return an array, in alphabetical order.
  test: |
    import { Cache } from "./src/cache.js";
    const cache = new Cache(5);
    (cache.set("pear", 1), cache.set("fig", 2), cache.set("kiwi", 3), cache.keys()) ==> ["fig", "kiwi", "pear"]
  becomes: return [...this.#entries.keys()].sort();
