import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { createSecureContext, rootCertificates, type SecureContext } from "node:tls";
import { derived } from "../../protocol/derived.ts";

const NAMED_BY = [
  ...["SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"],
  ...["GIT_SSL_CAINFO", "PIP_CERT", "CARGO_HTTP_CAINFO"],
];
/** Node has authorities of its own, and is slow to start with a long list of more. */
const NAMED_FOR_NODE = "NODE_EXTRA_CA_CERTS";
const SYSTEM_BUNDLES = ["/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt"];
const CERTIFICATE = /-----BEGIN CERTIFICATE-----([^-]+)-----END CERTIFICATE-----/g;
const JAVA_PASSWORD = "changeit";

/** The certificate authorities that the server trusts, for the proxy and for the tools in a sandbox. */
export interface Authorities {
  context(): SecureContext;
  /** Empty when there is nothing to add to what the system trusts. */
  files: Record<string, string | Buffer>;
  /** What leads tools to those files, once they are in `folder`. */
  settings(folder: string): { variables: Record<string, string>; java: string[] };
  with(certificate: string): Authorities;
}

/** Read once, as Node reads its own. */
export const authoritiesOf = derived(
  (env: NodeJS.ProcessEnv): Authorities =>
    trusting(certificatesIn([NAMED_FOR_NODE, ...NAMED_BY].map((name) => env[name]))),
);

function trusting(added: string[]): Authorities {
  const system = certificatesIn(SYSTEM_BUNDLES);
  const all = [...new Set([...(system.length > 0 ? system : rootCertificates), ...added])];
  let context: SecureContext | undefined;
  const isUsual = added.length === 0;
  return {
    context: () => (context ??= createSecureContext({ ca: all })),
    files: isUsual
      ? {}
      : { "added.pem": added.join("\n"), "all.pem": all.join("\n"), "all.jks": javaStore(all) },
    settings(folder) {
      if (isUsual) return { variables: {}, java: [] };
      const variables = Object.fromEntries(NAMED_BY.map((name) => [name, `${folder}/all.pem`]));
      return {
        variables: { ...variables, [NAMED_FOR_NODE]: `${folder}/added.pem` },
        java: [
          `-Djavax.net.ssl.trustStore=${folder}/all.jks`,
          `-Djavax.net.ssl.trustStorePassword=${JAVA_PASSWORD}`,
        ],
      };
    },
    with: (certificate) => trusting([...added, certificate]),
  };
}

/** Certificates alone: such a file may also hold a private key. */
function certificatesIn(files: (string | undefined)[]): string[] {
  const found = [...new Set(files)].flatMap((file) => {
    try {
      return (file && readFileSync(file, "utf8").match(CERTIFICATE)) || [];
    } catch {
      return [];
    }
  });
  return [...new Set(found)];
}

/** Java reads no PEM. This is its JKS format, whose checksum is salted with the password and a fixed phrase. */
function javaStore(certificates: string[]): Buffer {
  const int = (value: number): Buffer => Buffer.from(value.toString(16).padStart(8, "0"), "hex");
  const text = (value: string): Buffer => Buffer.concat([Buffer.of(0, value.length), Buffer.from(value)]);
  const entries = certificates.flatMap((pem, index) => {
    const bytes = Buffer.from(pem.replace(CERTIFICATE, "$1"), "base64");
    const [trusted, date] = [int(2), Buffer.alloc(8)];
    return [trusted, text(String(index)), date, text("X.509"), int(bytes.length), bytes];
  });
  const store = Buffer.concat([int(0xfeedfeed), int(2), int(certificates.length), ...entries]);
  const password = Buffer.from(JAVA_PASSWORD, "utf16le").swap16();
  return Buffer.concat([
    store,
    createHash("sha1").update(password).update("Mighty Aphrodite").update(store).digest(),
  ]);
}
