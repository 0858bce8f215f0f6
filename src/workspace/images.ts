/** By their first bytes, in hex. SVG is not among them: it is text, and can hold a script. */
const SIGNATURES = {
  "image/png": /^89504e470d0a1a0a/,
  "image/jpeg": /^ffd8ff/,
  "image/gif": /^474946383[79]61/,
  "image/webp": /^52494646.{8}57454250/,
  "image/avif": /^.{8}6674797061766966/,
  "image/x-icon": /^00000100/,
};

export function imageTypeOf(bytes: Buffer | null): string | undefined {
  const start = bytes?.toString("hex", 0, 12) ?? "";
  return Object.entries(SIGNATURES).find(([, signature]) => signature.test(start))?.[0];
}
