import type { Check } from "../protocol/api/check-settings.ts";
import { HOST_PRESETS } from "../protocol/api/host-presets.ts";
import { AllowedHost, type ChecksDraft } from "../protocol/api/sandbox.ts";
import { asObject, parseObject } from "../protocol/json.ts";
import type { Workspace } from "../workspace/workspace.ts";

const MOST_MIRRORS = 10;
const NODE_SCRIPTS = ["build", "typecheck", "lint", "test"];
/** The first whose lock file is there installs the packages. */
const NODE_MANAGERS = [
  { lock: "pnpm-lock.yaml", setup: "corepack pnpm install --frozen-lockfile", run: "corepack pnpm run" },
  { lock: "yarn.lock", setup: "corepack yarn install --frozen-lockfile", run: "corepack yarn run" },
  { lock: "package-lock.json", setup: "npm ci", run: "npm run" },
  { lock: "npm-shrinkwrap.json", setup: "npm ci", run: "npm run" },
];
const UNLOCKED = { setup: "npm install --no-package-lock", run: "npm run" };

interface Toolchain {
  language: string;
  setup: string;
  /** Commands by name. */
  checks: Record<string, string>;
  hosts: readonly string[];
}

type Source = Pick<Workspace, "paths" | "readText">;
type Read = (path: string) => Promise<string>;

/** Proposes set-up, checks and hosts from the manifests in a repository's root. */
export async function draftChecks(source: Source): Promise<ChecksDraft> {
  const paths = new Set(source.paths());
  const read: Read = async (path) => (paths.has(path) && (await source.readText(path))) || "";
  const toolchains = [
    await node(paths, read),
    await python(paths, read),
    go(paths),
    rust(paths),
    maven(paths),
  ].flatMap((found) => found ?? []);
  const checks = toolchains.flatMap(({ language, checks }): Check[] =>
    Object.entries(checks).map(([name, command]) => ({
      name: toolchains.length > 1 ? `${name} (${language})` : name,
      command,
      required: true,
    })),
  );
  return {
    setup: toolchains.map(({ setup }) => setup).join(" &&\n"),
    checks,
    allowedHosts: [...new Set(toolchains.flatMap(({ hosts }) => hosts))],
  };
}

async function node(paths: Set<string>, read: Read): Promise<Toolchain | undefined> {
  if (!paths.has("package.json")) return undefined;
  const { setup, run } = NODE_MANAGERS.find(({ lock }) => paths.has(lock)) ?? UNLOCKED;
  const scripts = asObject(parseObject(await read("package.json"))?.scripts);
  const names = NODE_SCRIPTS.filter((name) => name in scripts);
  return {
    language: "Node",
    setup,
    checks: Object.fromEntries(names.map((name) => [name, `${run} ${name}`])),
    hosts: [
      ...HOST_PRESETS.npm,
      ...mirrorsIn(await read(".npmrc"), /^(?:@[\w.-]+:)?registry ?= ?"?([^\s"]+)/gm),
    ],
  };
}

async function python(paths: Set<string>, read: Read): Promise<Toolchain | undefined> {
  const requirements = [...paths].filter((path) => /^requirements([-_](dev|tests?))?\.txt$/.test(path));
  const manifests = [...requirements, ...["pyproject.toml", "setup.py"].filter((path) => paths.has(path))];
  if (manifests.length === 0) return undefined;
  const text = (await Promise.all(manifests.map(read))).join("\n");
  const usesPytest =
    /\bpytest\b/.test(text) || [...paths].some((path) => /(^|\/)(conftest\.py|pytest\.ini)$/.test(path));
  // A pyproject.toml may hold nothing but the settings of tools.
  const isPackage = paths.has("setup.py") || /^\[(project|build-system)\]/m.test(text);
  const tools = [...(usesPytest ? ["pytest"] : []), ...(/^\[tool\.ruff/m.test(text) ? ["ruff"] : [])];
  const wanted = [...requirements.map((path) => `-r ${path}`), ...(isPackage ? ["-e ."] : []), ...tools];
  const install = wanted.length > 0 ? [`.venv/bin/pip install ${wanted.join(" ")}`] : [];
  const withUv = [
    "python3 -m venv ~/uv",
    "~/uv/bin/pip install uv",
    "~/uv/bin/uv sync --frozen --all-extras",
  ];
  return {
    language: "Python",
    setup: (paths.has("uv.lock") ? withUv : ["python3 -m venv .venv", ...install]).join(" && "),
    checks: {
      ...(tools.includes("ruff") && { lint: ".venv/bin/ruff check" }),
      test: `.venv/bin/python -m ${usesPytest ? "pytest" : "unittest"}`,
    },
    hosts: [...HOST_PRESETS.PyPI, ...mirrorsIn(text, /^(?:-i|--(?:extra-)?index-url)[ =](\S+)/gm)],
  };
}

function go(paths: Set<string>): Toolchain | undefined {
  if (!paths.has("go.mod")) return undefined;
  const checks = { lint: "go vet ./...", test: "go test ./..." };
  return { language: "Go", setup: "go mod download", checks, hosts: HOST_PRESETS.Go };
}

function rust(paths: Set<string>): Toolchain | undefined {
  if (!paths.has("Cargo.toml")) return undefined;
  const setup = paths.has("Cargo.lock") ? "cargo fetch --locked" : "cargo fetch";
  return {
    language: "Rust",
    setup,
    checks: { test: "cargo test --offline" },
    hosts: HOST_PRESETS["crates.io"],
  };
}

function maven(paths: Set<string>): Toolchain | undefined {
  if (!paths.has("pom.xml")) return undefined;
  const mvn = paths.has("mvnw") ? "sh mvnw -B" : "mvn -B";
  // Maven fetches its test runner only when tests run, so dependency:go-offline would not be enough.
  const setup = `${mvn} test -Dmaven.test.failure.ignore && ${mvn} clean`;
  return { language: "Maven", setup, checks: { test: `${mvn} --offline test` }, hosts: HOST_PRESETS.Maven };
}

function mirrorsIn(text: string, pattern: RegExp): string[] {
  const urls = [...text.matchAll(pattern)].flatMap(([, url = ""]) => (URL.canParse(url) ? new URL(url) : []));
  const hosts = urls.map(({ host }) => host).filter((host) => !host.includes("*"));
  return hosts.filter((host) => AllowedHost.safeParse(host).success).slice(0, MOST_MIRRORS);
}
