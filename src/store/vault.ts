import { createCipheriv, createDecipheriv, createHmac, hkdfSync, randomBytes } from "node:crypto";

const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/**
 * Encrypts what is stored: AES-256-GCM, laid out as nonce, ciphertext, tag. Keep a sealed value as a whole column, or
 * as a base64 string in a JSON column, since that is where `reseal.ts` looks when the key changes.
 */
export interface Vault {
  /** Tells one secret key from another, and reveals neither. */
  fingerprint: string;
  seal(plain: Buffer | string): Buffer;
  open(sealed: Buffer): Buffer;
  /** Stands for a text, and lets nobody without the key test a guess. It changes with the key, so never store one. */
  digest(text: string): string;
}

export function createVault(secretKey: string): Vault {
  const derive = (purpose: string): Buffer =>
    Buffer.from(hkdfSync("sha256", secretKey, "ridealong", purpose, 32));
  const [key, digestKey] = [derive("seal"), derive("digest")];
  return {
    fingerprint: derive("fingerprint").toString("hex"),
    digest: (text) => createHmac("sha256", digestKey).update(text).digest("hex"),
    seal(plain) {
      const nonce = randomBytes(NONCE_BYTES);
      const cipher = createCipheriv("aes-256-gcm", key, nonce);
      return Buffer.concat([nonce, cipher.update(plain), cipher.final(), cipher.getAuthTag()]);
    },
    open(sealed) {
      const decipher = createDecipheriv("aes-256-gcm", key, sealed.subarray(0, NONCE_BYTES));
      decipher.setAuthTag(sealed.subarray(-TAG_BYTES));
      return Buffer.concat([decipher.update(sealed.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()]);
    },
  };
}

/** Undefined for what another key sealed, what is damaged, and what was never sealed. */
export function openedBy(vault: Vault, bytes: Buffer): Buffer | undefined {
  try {
    return vault.open(bytes);
  } catch {
    return undefined;
  }
}
