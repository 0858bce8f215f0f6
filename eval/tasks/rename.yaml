# A rename across files, with a name that only looks the same.
task: Rename the function `calc` to `orderTotal` everywhere, the README included. Keep no alias.
files:
  README.md: |
    # Orders

    `calc(order)` gives an order's total in cents, with the tax from `calcTax(cents)`.
  src/order.js: |
    export function calcTax(cents) {
      return Math.floor(cents * 0.2);
    }

    export function calc(order) {
      const net = order.lines.reduce((sum, line) => sum + line.cents * line.count, 0);
      return net + calcTax(net);
    }
  src/invoice.js: |
    import { calc } from "./order.js";

    export const invoice = (order) => `${order.customer} owes ${calc(order)} cents`;
  src/reports/revenue.js: |
    import * as orders from "../order.js";

    export const revenue = (all) => all.map(orders.calc).reduce((sum, cents) => sum + cents, 0);
test: |
  import { invoice } from "./src/invoice.js";
  import * as orders from "./src/order.js";
  import { revenue } from "./src/reports/revenue.js";
  const order = { customer: "Ada", lines: [{ cents: 250, count: 2 }] };
  Object.keys(orders) ==> ["calcTax", "orderTotal"]
  [orders.orderTotal(order), invoice(order), revenue([order, order])] ==> [600, "Ada owes 600 cents", 1200]
  filesWith(/\bcalc\b/).filter((path) => !path.startsWith("test/")) ==> []
  filesWith(/orderTotal/).includes("README.md") ==> true
solution:
  - { path: README.md, from: calc(, to: orderTotal( }
  - { path: src/order.js, from: calc(, to: orderTotal( }
  - { path: src/invoice.js, from: "{ calc }", to: "{ orderTotal }" }
  - { path: src/invoice.js, from: calc(, to: orderTotal( }
  - { path: src/reports/revenue.js, from: orders.calc, to: orders.orderTotal }
comment:
  path: src/order.js
  line: Math.floor(cents * 0.2)
  body: This should go to the nearest cent, not down.
  test: |
    import { calcTax } from "./src/order.js";
    [calcTax(101), calcTax(104)] ==> [20, 21]
  becomes: Math.round(cents * 0.2)
