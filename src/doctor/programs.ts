import { createSandbox } from "../checks/create-sandbox.ts";
import { runGit, withScratch } from "../git/git.ts";
import { findNodes } from "../guard/syntax.ts";
import { failed, passed, type Verdict, warning } from "./finding.ts";
import { sayToOperator } from "./messages.ts";
import { assertSqliteLoads } from "./sqlite-binary.ts";

export async function examineInstallation({ needsSqlite }: { needsSqlite: boolean }): Promise<Verdict> {
  if (needsSqlite) await assertSqliteLoads();
  try {
    await findNodes("sample.go", "package sample\n", { rule: { kind: "package_clause" }, restart: /^/ });
  } catch {
    return failed(sayToOperator("doctor.no_parsers"));
  }
  try {
    await import("@vscode/ripgrep");
  } catch {
    return warning(sayToOperator("doctor.no_ripgrep"));
  }
  return passed(sayToOperator("doctor.installed"));
}

export async function examineGit(signal: AbortSignal): Promise<Verdict> {
  const output = (await runGit(["version"], { signal })).toString();
  const [version = output.trim(), major, minor] = /(\d+)\.(\d+)[.\d]*/.exec(output) ?? [];
  const isAtLeast = (wanted: number): boolean =>
    Number(major) > 2 || (major === "2" && Number(minor) >= wanted);
  if (!isAtLeast(32)) return failed(sayToOperator("doctor.git_too_old", { version }));
  if (!isAtLeast(37)) return warning(sayToOperator("doctor.git_old", { version }));
  if (!isAtLeast(38)) return warning(sayToOperator("doctor.git_cannot_merge", { version }));
  return passed(sayToOperator("doctor.version", { version }));
}

/** In a scratch folder, since a sandbox clears out whatever another process has in its own. */
export function examineSandbox(env: NodeJS.ProcessEnv): Promise<Verdict> {
  return withScratch(async (dataDir) => {
    const sandbox = await createSandbox({ dataDir, env }).availability();
    return sandbox.available
      ? passed(sayToOperator("doctor.sandbox_starts"))
      : warning(sayToOperator("doctor.no_sandbox", { reason: sandbox.reason }));
  });
}
