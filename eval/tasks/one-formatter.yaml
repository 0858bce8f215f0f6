# A refactor, of two copies that differ a little.
task: >-
  The receipt and the statement each format money by themselves. Move that into one function, `formatMoney(cents)`
  in a new src/money.js, and use it in both. It shows negative amounts as the statement does. Nothing else may change.
files:
  src/receipt.js: |
    export function receiptLine(name, cents) {
      const amount = "$" + (cents / 100).toFixed(2);
      return `${name}: ${amount}`;
    }
  src/statement.js: |
    export function statementLine(date, cents) {
      const amount = (cents < 0 ? "-$" : "$") + (Math.abs(cents) / 100).toFixed(2);
      return [date, amount].join(" ");
    }
test: |
  import { formatMoney } from "./src/money.js";
  import { receiptLine } from "./src/receipt.js";
  import { statementLine } from "./src/statement.js";
  [0, 7, 123456, -250].map((cents) => formatMoney(cents)) ==> ["$0.00", "$0.07", "$1234.56", "-$2.50"]
  [receiptLine("Tea", 320), receiptLine("Refund", -5)] ==> ["Tea: $3.20", "Refund: -$0.05"]
  statementLine("2030-01-02", -999).split(/\s/) ==> ["2030-01-02", "-$9.99"]
  filesWith(/toFixed/).filter((path) => /receipt|statement/.test(path)) ==> []
solution:
  - path: src/money.js
    to: |
      export const formatMoney = (cents) => (cents < 0 ? "-$" : "$") + (Math.abs(cents) / 100).toFixed(2);
  - path: src/receipt.js
    from: '"$" + (cents / 100).toFixed(2)'
    to: formatMoney(cents)
  - path: src/statement.js
    from: '(cents < 0 ? "-$" : "$") + (Math.abs(cents) / 100).toFixed(2)'
    to: formatMoney(cents)
  - { path: src/receipt.js, from: export, to: "import { formatMoney } from \"./money.js\";\n\nexport" }
  - { path: src/statement.js, from: export, to: "import { formatMoney } from \"./money.js\";\n\nexport" }
comment:
  path: src/statement.js
  line: join(" ")
  body: One change after all. People paste these lines into spreadsheets, so put a tab between the two.
  test: |
    import { statementLine } from "./src/statement.js";
    statementLine("2030-01-02", 150) ==> "2030-01-02\t$1.50"
  becomes: join("\t")
