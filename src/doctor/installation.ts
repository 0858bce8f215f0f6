import { findNodes } from "../guard/syntax.ts";
import { failed, passed, type Verdict, warning } from "./finding.ts";
import { assertSqliteLoads } from "./sqlite-binary.ts";

const REINSTALL = "Install Ridealong again on this machine, without --omit=optional.";

export async function examineInstallation({ needsSqlite }: { needsSqlite: boolean }): Promise<Verdict> {
  if (needsSqlite) await assertSqliteLoads();
  try {
    await findNodes("sample.go", "package sample\n", { rule: { kind: "package_clause" }, restart: /^/ });
  } catch {
    return failed(`The parsers do not load, so rules on imports and names cannot be checked. ${REINSTALL}`);
  }
  try {
    await import("@vscode/ripgrep");
  } catch {
    return warning(`ripgrep is missing, so searching a large repository is slower. ${REINSTALL}`);
  }
  return passed("Its native parts load.");
}
