import type { Decision, Element } from "../protocol/architecture.ts";
import { clip } from "../protocol/clip.ts";

/** Room for a section's line breaks and its count of what was left out. */
const FRAME_CHARS = 24;

export interface Section {
  heading: string;
  lines: readonly string[];
}

/**
 * Lists under headings, in at most `maxChars`. The section that has had the least room gets the next line,
 * so a long one cannot crowd out the rest. `shown` counts the lines of each that made it.
 */
export function fitSections(
  sections: readonly Section[],
  maxChars: number,
): { text: string; shown: Map<Section, number> } {
  const shares = sections.map((section) => ({ section, count: 0, chars: 0 }));
  let open = shares.filter(({ section }) => section.lines.length > 0);
  let room = maxChars;
  while (open.length > 0) {
    const share = open.reduce((least, each) => (each.chars < least.chars ? each : least));
    const { heading, lines } = share.section;
    const frame = share.count === 0 ? heading.length + FRAME_CHARS : 0;
    const cost = frame + `\n- ${lines[share.count]}`.length;
    const fits = cost <= room;
    if (fits) {
      room -= cost;
      share.chars += cost;
      share.count++;
    }
    if (!fits || share.count === lines.length) open = open.filter((each) => each !== share);
  }

  const blocks = shares
    .filter(({ count }) => count > 0)
    .map(({ section: { heading, lines }, count }) => {
      const rest = count < lines.length ? [`[${lines.length - count} more]`] : [];
      return [heading, ...lines.slice(0, count).map((line) => `- ${line}`), ...rest].join("\n");
    });
  return { text: blocks.join("\n\n"), shown: new Map(shares.map(({ section, count }) => [section, count])) };
}

/** On one line, text from people and models cannot pass for a heading or another entry. */
export function oneLine(text: string, limit: number): string {
  return clip(text.replace(/[\s\p{Cc}]+/gu, " ").trim(), limit);
}

export function labelOf({ id, name }: Element): string {
  return id === name ? id : `${name} [${id}]`;
}

export function elementLine(element: Element, descriptionChars: number): string {
  const { kind, parent, technology, description, paths } = element;
  const facts = [
    parent ? `${kind} in ${parent}` : kind,
    technology && oneLine(technology, 100),
    paths && oneLine(paths.join(", "), descriptionChars),
  ];
  const line = `${labelOf(element)} (${facts.filter(Boolean).join("; ")})`;
  return description ? `${line}: ${oneLine(description, descriptionChars)}` : line;
}

export function decisionLine({ id, title, status, text }: Decision, textChars: number): string {
  const facts = status ? `${id}, ${oneLine(status, 100)}` : id;
  return `${oneLine(title, 200)} [${facts}]: ${oneLine(text, textChars)}`;
}
