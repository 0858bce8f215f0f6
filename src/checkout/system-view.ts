import { existsSync, lstatSync, readdirSync, readlinkSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, delimiter, dirname, isAbsolute, join } from "node:path";
import { managedToolchains } from "./toolchains.ts";

const SYSTEM = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64"];
/** Where applications and registry tokens live. */
const PRIVATE_IN_SYSTEM = ["/usr/src", "/usr/etc", "/usr/local/etc", "/usr/local/src"];

const ETC = [
  ...["alternatives", "ld.so.cache", "ld.so.conf", "ld.so.conf.d", "localtime", "os-release"],
  ...["protocols", "services", "mime.types", "fonts", "maven/m2.conf", "maven/logging"],
  ...["ssl/certs", "ssl/cert.pem", "ssl/openssl.cnf", "ca-certificates", "crypto-policies"],
  ...["pki/ca-trust", "pki/tls/certs", "pki/tls/cert.pem", "pki/java"],
];
const ETC_OF_RUNTIMES = /^(java|python3)/;

/** What programs need from beside their `bin`. The folder above is never shown whole: ~/.cargo has tokens. */
const BESIDE_ANY_BIN = ["lib", "lib64", "libexec", "include"];
const BESIDE_PROGRAM = {
  go: ["pkg", "src", "go.env", "VERSION"],
  java: ["conf", "jmods", "release"],
  mvn: ["boot", "conf/logging"],
  python3: ["pyvenv.cfg"],
  pyenv: ["versions", "version", "plugins", "pyenv.d"],
  rbenv: ["versions", "version", "plugins", "rbenv.d"],
};

/** The part of this machine that a sandbox sees, all of it read-only. */
export interface SystemView {
  /** Arguments for bubblewrap. */
  mounts: string[];
  /** Close the empty folders that cover what is private. They come after all that is mounted in those. */
  seals: string[];
  /** PATH, as it is inside. */
  path: string;
}

export function viewSystem(serverPath: string, dataDir: string, env: NodeJS.ProcessEnv = {}): SystemView {
  const data = realpathSync(dataDir);
  const home = realPaths([homedir()]);
  const mayShow = (path: string): boolean =>
    !contains(data, path) && ![...home, "/tmp"].some((whole) => contains(path, whole));

  // npm puts the server's own node_modules/.bin on PATH, which is no toolchain.
  const onPath = serverPath.split(delimiter).filter((folder) => !folder.includes("/node_modules/"));
  const bins = realPaths([...onPath, dirname(process.execPath), "/usr/bin", "/bin"]).filter(mayShow);

  const system = SYSTEM.filter(existsSync);
  const links = system.filter((path) => lstatSync(path).isSymbolicLink());
  const folders = system.filter((path) => !links.includes(path));
  const isInSystem = (path: string): boolean => folders.some((folder) => contains(folder, path));
  const covered = [...realPaths(PRIVATE_IN_SYSTEM), ...home].filter(
    (path) => isInSystem(path) && !folders.includes(path),
  );
  const managed = managedToolchains({
    bins,
    home: homedir(),
    env,
    scratch: join(data, "checks", "toolchains"),
  });
  const toolchains = realPaths([...bins.flatMap(toolchainOf), ...managed.shown]).filter(
    (path) => mayShow(path) && (!isInSystem(path) || covered.some((cover) => contains(cover, path))),
  );
  const etc = [...ETC, ...readdirSync("/etc").filter((name) => ETC_OF_RUNTIMES.test(name))]
    .map((name) => join("/etc", name))
    .filter(existsSync);
  const showsData = [...folders, ...toolchains, ...etc].some((shown) => contains(shown, data));

  return {
    path: bins.join(delimiter),
    mounts: [
      ...links.flatMap((link) => ["--symlink", readlinkSync(link), link]),
      ...[...folders, ...etc].flatMap((path) => ["--ro-bind", path, path]),
      ...covered.flatMap((path) => ["--tmpfs", path]),
      ...toolchains.flatMap((path) => ["--ro-bind", path, path]),
      ...managed.arguments,
      ...(showsData ? ["--tmpfs", data] : []),
    ],
    seals: [...(showsData ? [data] : []), ...covered.filter((path) => !contains(data, path))].flatMap(
      (path) => ["--remount-ro", path],
    ),
  };
}

function toolchainOf(bin: string): string[] {
  if (basename(bin) !== "bin") return [bin];
  const particular = Object.entries(BESIDE_PROGRAM).flatMap(([program, names]) =>
    existsSync(join(bin, program)) ? names : [],
  );
  return [bin, ...[...BESIDE_ANY_BIN, ...particular].map((name) => join(dirname(bin), name))];
}

/** Those that exist, links resolved, each once. */
function realPaths(paths: string[]): string[] {
  return [
    ...new Set(
      paths.filter((path) => isAbsolute(path) && existsSync(path)).map((path) => realpathSync(path)),
    ),
  ];
}

function contains(folder: string, path: string): boolean {
  return folder === "/" || path === folder || path.startsWith(`${folder}/`);
}
