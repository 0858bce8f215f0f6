import { examine } from "../../src/doctor/examine.ts";

/** The doctor's findings as `result: message`, by name or else by topic. With no PATH, no sandbox is started. */
export async function diagnose(
  dataDir: string,
  env: NodeJS.ProcessEnv = {},
  { seconds = 20, testModels = false } = {},
): Promise<Record<string, string>> {
  const findings = await examine({ dataDir, env: { PATH: "", ...env }, seconds, testModels });
  return Object.fromEntries(
    findings.map(({ topic, name, result, message }) => [name ?? topic, `${result}: ${message}`]),
  );
}
