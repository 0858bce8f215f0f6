import { readArchitecture, readArchitectureYaml } from "../architecture/store.ts";
import { reviseYaml } from "../architecture/to-yaml.ts";
import { maskSecrets } from "../guard/secrets.ts";
import type { Flaw } from "../projects/read-yaml.ts";
import type { Architecture } from "../protocol/architecture.ts";
import { derived } from "../protocol/derived.ts";
import type { Reader } from "../store/store.ts";
import { say } from "./messages.ts";

/** The fields of a model that hold a secret. They are refused, since a masked id or path would mean something else. */
export function secretsIn(value: unknown, path: Flaw["path"] = []): Flaw[] {
  if (typeof value === "string") {
    return maskSecrets(value) === value ? [] : [{ path, message: say("memory.secret_in_model") }];
  }
  return Object.entries(value ?? {}).flatMap(([key, inner]) => secretsIn(inner, [...path, key]));
}

const masked = derived((model: Architecture): Architecture => {
  if (secretsIn(model).length === 0) return model;
  return JSON.parse(JSON.stringify(model), (_, value) =>
    typeof value === "string" ? maskSecrets(value) : value,
  );
});

/** The model for viewers and the agent. It may have been saved before a secret in it was known for one. */
export async function readMaskedArchitecture(reader: Reader, projectId: string): Promise<Architecture> {
  return masked(await readArchitecture(reader, projectId));
}

export async function readMaskedYaml(reader: Reader, projectId: string): Promise<string> {
  const model = await readArchitecture(reader, projectId);
  const yaml = await readArchitectureYaml(reader, projectId);
  // Values go through the YAML writer, which quotes them: a bare mask would read as a list.
  return maskSecrets(masked(model) === model ? yaml : reviseYaml(yaml, model, masked(model)));
}
