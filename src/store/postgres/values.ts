import pg from "pg";

// PostgreSQL's text cannot hold NUL, and SQLite's can. So U+0001 is an escape, in a way that keeps the sort order.
const ESCAPE = "\u0001";
const ESCAPED_NUL = `${ESCAPE}\u0002`;
const ESCAPED_ESCAPE = `${ESCAPE}\u0003`;

export function toParameter(value: unknown): unknown {
  return typeof value === "string"
    ? value.replaceAll(ESCAPE, ESCAPED_ESCAPE).replaceAll("\0", ESCAPED_NUL)
    : value;
}

function fromText(text: string): string {
  return text.replaceAll(ESCAPED_NUL, "\0").replaceAll(ESCAPED_ESCAPE, ESCAPE);
}

/** Gives values as SQLite does: counts and sums are numbers, not strings. */
export function resultTypes(): pg.CustomTypesConfig {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.TEXT, fromText);
  types.setTypeParser(pg.types.builtins.INT8, Number);
  types.setTypeParser(pg.types.builtins.NUMERIC, Number);
  return types;
}
