import { isDeepStrictEqual } from "node:util";
import type { CallToolResult, ContentBlock } from "@modelcontextprotocol/client";
import { clip } from "../protocol/clip.ts";
import { isObject, isTooDeep, parseJson } from "../protocol/json.ts";
import { LIMITS } from "../protocol/limits.ts";
import type { Message } from "../protocol/message.ts";

export interface ConnectorResult {
  text: string;
  isError: boolean;
  /** Set when the call failed, and `text` is Ridealong's own words. */
  said?: Message;
}

export function resultText({ content, structuredContent }: CallToolResult): string {
  const parts = content.map(describe);
  if (isTooDeep(structuredContent))
    parts.push(`[Not shown: structured data that is nested more than ${LIMITS.jsonDepth} levels deep]`);
  else if (structuredContent !== undefined && !isRepeatedIn(content, structuredContent))
    parts.push(JSON.stringify(structuredContent));
  return parts.join("\n").trim() === "" ? "The tool returned nothing." : parts.join("\n");
}

/** Most servers also give the data as text. Some SDKs wrap what is no object in one field, and give a list item by item. */
function isRepeatedIn(content: readonly ContentBlock[], data: unknown): boolean {
  const texts = content.flatMap((block) => (block.type === "text" ? [block.text] : []));
  const forms = [JSON.stringify(data), JSON.stringify(data, null, 2)];
  if (typeof data === "object" && texts.some((text) => forms.some((form) => text.includes(form))))
    return true;
  const parsed = texts.map((text) => {
    const value = parseJson(text);
    return value === undefined ? text : value;
  });
  const fields = isObject(data) ? Object.values(data) : [];
  const shown = texts.length > 0 ? [...texts, ...parsed, texts, parsed] : [];
  return [data, ...(fields.length === 1 ? fields : [])].some((value) =>
    shown.some((each) => isDeepStrictEqual(each, value)),
  );
}

export function capped(text: string): string {
  if (text.length <= LIMITS.toolResultChars) return text;
  const note = `\n[Cut: the whole result has ${text.length} characters. Ask the tool for less.]`;
  return clip(text, LIMITS.toolResultChars - note.length) + note;
}

function describe(block: ContentBlock): string {
  switch (block.type) {
    case "text":
      return block.text;
    case "image":
    case "audio":
      return notShown(block.mimeType, block.data);
    case "resource_link":
      return `[Link to ${block.name}: ${block.uri}]${block.description ? ` ${block.description}` : ""}`;
    case "resource": {
      const { resource } = block;
      const body =
        "text" in resource ? resource.text : notShown(resource.mimeType ?? "binary data", resource.blob);
      return `[Resource ${resource.uri}]\n${body}`;
    }
  }
}

function notShown(kind: string, base64: string): string {
  return `[Not shown: ${kind}, ${Buffer.byteLength(base64, "base64")} bytes]`;
}
