import { statSync } from "node:fs";
import { folderKey, keyFileIn } from "../store/key-file.ts";
import type { StoreSettings } from "../store/open.ts";
import { createVault, type Vault } from "../store/vault.ts";
import { failed, passed, type Verdict, warning } from "./finding.ts";
import { sayToOperator } from "./messages.ts";

/** With the vault, if the key opens the data. */
export function examineSecretKey(
  { dataDir, secretKey }: StoreSettings,
  fingerprint: string | undefined,
): { verdict: Verdict; vault?: Vault } {
  const file = keyFileIn(dataDir);
  const source = secretKey ? "RIDEALONG_SECRET_KEY" : file;
  if (fingerprint === undefined)
    return { verdict: passed(sayToOperator("doctor.key_to_be_used", { source })) };

  let key: string | undefined;
  try {
    key = secretKey ?? folderKey(dataDir, { create: false });
  } catch {
    return { verdict: failed(sayToOperator("doctor.key_unreadable", { file })) };
  }
  if (key === undefined) {
    return { verdict: failed(sayToOperator("doctor.key_missing", { file })) };
  }
  const vault = createVault(key);
  if (vault.fingerprint !== fingerprint) {
    return { verdict: failed(sayToOperator("doctor.key_wrong", { source })) };
  }
  if (!secretKey && statSync(file).mode & 0o077) {
    return { vault, verdict: warning(sayToOperator("doctor.key_open", { file })) };
  }
  return { vault, verdict: passed(sayToOperator("doctor.key_fits", { source })) };
}
