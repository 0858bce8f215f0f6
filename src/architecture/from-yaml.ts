import type { Saved } from "../projects/documents.ts";
import { readYaml } from "../projects/read-yaml.ts";
import { Architecture } from "../protocol/architecture.ts";
import { flawsOf } from "./validate.ts";

/** A valid model, or a Problem with one `FILE:LINE: message` for each flaw. */
export function fromYaml(input: Uint8Array | string, file: string): Required<Saved<Architecture>> {
  const { value, source } = readYaml(input, Architecture, { file, check: flawsOf });
  return { content: value, source };
}
