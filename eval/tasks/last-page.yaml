# A bug.
task: >-
  With 11 items and 5 to a page, the list shows only two pages, and the last item cannot be reached. Fix that.
  An empty list should count as one page.
files:
  src/pages.js: |
    export function pageCount(total, size) {
      return Math.floor(total / size);
    }

    /** Pages are numbered from 1. A number out of range gives the nearest page. */
    export function pageOf(items, number, size) {
      const page = Math.min(Math.max(number, 1), pageCount(items.length, size));
      return items.slice((page - 1) * size, page * size);
    }

    export function caption(number, total, size) {
      return `Page ${number}/${pageCount(total, size)}`;
    }
  test/pages.test.js: |
    import assert from "node:assert/strict";
    import { test } from "node:test";
    import { pageOf } from "../src/pages.js";

    test("gives the second page", () => assert.deepEqual(pageOf([1, 2, 3, 4], 2, 2), [3, 4]));
test: |
  import { pageCount, pageOf } from "./src/pages.js";
  [0, 1, 10, 11].map((total) => pageCount(total, 5)) ==> [1, 1, 2, 3]
  pageOf([1, 2, 3, 4, 5, 6, 7], 3, 3) ==> [7]
  pageOf([1, 2, 3, 4, 5], 9, 3) ==> [4, 5]
  pageOf([], 1, 3) ==> []
solution:
  - path: src/pages.js
    from: Math.floor(total / size)
    to: Math.max(1, Math.ceil(total / size))
comment:
  path: src/pages.js
  line: Page ${number}/
  body: Screen readers stumble on the slash. Make it read "Page 2 of 4".
  test: |
    import { caption } from "./src/pages.js";
    caption(3, 70, 10) ==> "Page 3 of 7"
  becomes: "Page ${number} of "
