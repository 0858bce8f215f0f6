# Edge cases.
task: >-
  The CSV export breaks on a customer named `Smith, "Bo"`. Make toCsv safe for any text, with quotes only around
  the fields that need them. null and undefined become empty fields.
files:
  src/csv.js: |
    const LINE_END = "\n";

    function field(value) {
      return String(value);
    }

    export function toCsv(rows) {
      return rows.map((row) => row.map(field).join(",") + LINE_END).join("");
    }
test: |
  import { toCsv } from "./src/csv.js";
  const line = (...row) => toCsv([row]).replace(/\r?\n$/, "");
  line("plain", "a,b", 'say "hi"') ==> "plain,\"a,b\",\"say \"\"hi\"\"\""
  line("two\nlines", "carriage\rreturn") ==> "\"two\nlines\",\"carriage\rreturn\""
  line(null, 0, undefined, false, "") ==> ",0,,false,"
  toCsv([]) ==> ""
solution:
  - path: src/csv.js
    from: return String(value);
    to: |-
      const text = String(value ?? "");
        return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
comment:
  path: src/csv.js
  line: LINE_END = "\n"
  body: The bank's importer wants Windows line ends after each row.
  test: |
    import { toCsv } from "./src/csv.js";
    toCsv([[1, 2], [3, 4]]) ==> "1,2\r\n3,4\r\n"
  becomes: LINE_END = "\r\n"
