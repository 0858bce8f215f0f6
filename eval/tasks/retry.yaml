# Asynchronous code.
task: >-
  `retry` gives up at once when the work is an async function that rejects. Fix that. When every attempt has failed,
  it should reject with the last error, where now it gives undefined.
files:
  src/retry.js: |
    const ATTEMPTS = 3;

    /** `work` is given the number of the attempt, from 1. */
    export async function retry(work, attempts = ATTEMPTS) {
      for (let attempt = 1; attempt <= attempts; attempt++) {
        try {
          return work(attempt);
        } catch {}
      }
    }
test: |
  import { retry } from "./src/retry.js";
  const failsUntil = (good) => async (attempt) => attempt < good ? Promise.reject(new Error(`try ${attempt}`)) : attempt;
  [await retry(failsUntil(1), 4), await retry(failsUntil(4), 4)] ==> [1, 4]
  retry(failsUntil(9), 2).catch((error) => error.message) ==> "try 2"
  retry((attempt) => { throw new Error(`at once ${attempt}`); }, 3).catch((error) => error.message) ==> "at once 3"
solution:
  - { path: src/retry.js, from: return work, to: return await work }
  - path: src/retry.js
    from: catch {}
    to: |-
      catch (error) {
            if (attempt === attempts) throw error;
          }
comment:
  path: src/retry.js
  line: ATTEMPTS = 3
  body: Three is too few for the mail server. Allow two more by default.
  test: |
    import { retry } from "./src/retry.js";
    const tried = [];
    retry((attempt) => { tried.push(attempt); throw new Error("no"); }).catch(() => {}).then(() => tried) ==> [1, 2, 3, 4, 5]
  becomes: ATTEMPTS = 5
