import { maskSecrets } from "../guard/secrets.ts";
import { clip } from "../protocol/clip.ts";

/** Masks before it cuts, because half a key would escape the mask. */
export function shown(text: string, limit: number): string {
  return clip(maskSecrets(text), limit);
}

/** Masks an entry's served part. A write is left alone: its paths must stay exact, and its content is masked when read. */
export function masked<Entry extends { type: string; sealed?: unknown }>(entry: Entry): Entry {
  if (entry.type === "wrote" || entry.type === "write_held") return entry;
  const { sealed, ...event } = entry;
  const json = JSON.stringify(event, (_, value) => (typeof value === "string" ? maskSecrets(value) : value));
  return { ...JSON.parse(json), sealed };
}
