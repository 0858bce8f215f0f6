/** What a form sends: a JSON merge patch, in which null clears a setting and undefined keeps it. */
export type Patch<Settings> = {
  [Name in keyof Settings]?:
    | (NonNullable<Settings[Name]> extends object ? Patch<NonNullable<Settings[Name]>> : Settings[Name])
    | null;
};

/** An empty field clears its setting. */
export function textOrNull(text: string): string | null {
  return text.trim() || null;
}

export function numberOrNull(text: string): number | null {
  return text.trim() === "" ? null : Number(text);
}

/** A secret's field is empty to keep what is stored, and null to remove it. */
export function secretPatch(secret: string | null): string | null | undefined {
  return secret === null ? null : secret.trim() || undefined;
}

/** Something new has nothing to clear. */
export function withoutNulls(patch: object): unknown {
  return JSON.parse(JSON.stringify(patch, (_name, value) => value ?? undefined));
}
