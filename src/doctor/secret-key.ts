import { statSync } from "node:fs";
import { join } from "node:path";
import type { StoreSettings } from "../store/store.ts";
import { createVault, folderKey, type Vault } from "../store/vault.ts";
import { failed, passed, type Verdict, warning } from "./finding.ts";

/** With the vault, if the key opens the data. */
export function examineSecretKey(
  { dataDir, secretKey }: StoreSettings,
  fingerprint: string | undefined,
): { verdict: Verdict; vault?: Vault } {
  const file = join(dataDir, "secret.key");
  const source = secretKey ? "RIDEALONG_SECRET_KEY" : file;
  if (fingerprint === undefined) return { verdict: passed(`The first start will use ${source}.`) };

  const fix = "Put back the key that the server first started with; nothing else opens the data.";
  let key: string | undefined;
  try {
    key = secretKey ?? folderKey(dataDir, { create: false });
  } catch {
    return { verdict: failed(`You cannot read ${file}. Run this as the server's user.`) };
  }
  if (key === undefined) {
    return { verdict: failed(`There is no ${file}, and RIDEALONG_SECRET_KEY is not set. ${fix}`) };
  }
  const vault = createVault(key);
  if (vault.fingerprint !== fingerprint) {
    return { verdict: failed(`The data was not encrypted with the key in ${source}. ${fix}`) };
  }
  if (!secretKey && statSync(file).mode & 0o077) {
    return { vault, verdict: warning(`${file} is open to other users. Close it with \`chmod 600\`.`) };
  }
  return { vault, verdict: passed(`${source} opens the data.`) };
}
