import { setFlagsFromString } from "node:v8";

/**
 * On Node 24, V8 would let its space for young objects grow to 128 MiB. Call this once the server has loaded.
 * Holding the old space down too saves 25 MiB more, but makes a search of a large repository three times as slow.
 */
export function keepHeapSmall(): void {
  setFlagsFromString("--semi-space-growth-factor=1");
}
