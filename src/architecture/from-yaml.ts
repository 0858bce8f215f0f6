import type { Saved } from "../projects/documents.ts";
import { readYaml } from "../projects/read-yaml.ts";
import { Architecture } from "../protocol/architecture.ts";
import { faultsOf } from "./validate.ts";

/** A valid model, or a Problem with one `FILE:LINE: message` for each fault. */
export function fromYaml(input: Uint8Array | string, file: string): Required<Saved<Architecture>> {
  const { value, source } = readYaml(input, Architecture, { file, check: faultsOf });
  return { content: value, source };
}
