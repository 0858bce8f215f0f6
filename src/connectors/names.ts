import { sha256 } from "../store/hash.ts";

/** The longest tool name that every provider accepts. */
const NAME_CHARS = 64;
const PREFIX_CHARS = 40;
const HASH_CHARS = 8;

/** A prefix never holds or ends in the separator, so two connectors' tools cannot share a name. */
export function prefixOf(connectorName: string): string {
  const words = connectorName
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replace(/[^A-Za-z\d-]+/g, "_")
    .replace(/^_/, "");
  return (/^[A-Za-z]/.test(words) ? words : `mcp_${words}`).slice(0, PREFIX_CHARS).replace(/_$/, "");
}

/**
 * Connectors of one run that share a prefix all get their place in its list. So when one is deleted
 * under the run, no other takes over its tools' names.
 */
export function distinctPrefix(prefix: string, place: number, all: readonly (string | undefined)[]): string {
  if (all.filter((other) => other === prefix).length === 1) return prefix;
  let numbered = `${prefix}_${place}`;
  while (all.includes(numbered)) numbered += `_${place}`;
  return numbered;
}

export function offeredName(prefix: string, toolName: string): string {
  return legalName(`${prefix}__${toolName}`);
}

export function isLegalName(name: string): boolean {
  return name.length <= NAME_CHARS && /^[A-Za-z_][\w-]*$/.test(name);
}

/** A changed name ends in a hash of the original: it depends on no other name, and collides with none. */
export function legalName(name: string): string {
  if (isLegalName(name)) return name;
  const hash = sha256(name).slice(0, HASH_CHARS);
  const stem = name.replace(/[^\w-]/g, "_").replace(/^(?=[\d-])/, "_");
  return `${stem.slice(0, NAME_CHARS - HASH_CHARS - 1)}_${hash}`;
}
