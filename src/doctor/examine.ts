import pLimit from "p-limit";
import { type Config, dataDirOf, readConfig } from "../config.ts";
import { messageOf } from "../protocol/problem.ts";
import { examineDataFolder, freeBytesAt, judgeFreeSpace } from "./data-folder.ts";
import { readDatabase } from "./database.ts";
import {
  type Finding,
  failed,
  passed,
  skipped,
  type Topic,
  type Verdict,
  verdictOf,
  warning,
  within,
} from "./finding.ts";
import { examineInstallation } from "./installation.ts";
import { examineGit, examineSandbox } from "./programs.ts";
import { examineProvider } from "./providers.ts";
import { examinePublicUrl } from "./public-url.ts";
import { examineRepository } from "./repositories.ts";
import { examineSecretKey } from "./secret-key.ts";
import { readStoredSettings, type StoredSettings } from "./stored-settings.ts";

const AT_ONCE = 16;

interface Examination {
  dataDir?: string;
  env: NodeJS.ProcessEnv;
  /** How long to wait for each answer. */
  seconds: number;
  /** Asks each profile's model for a tool call, which is paid for. */
  testModels: boolean;
}

/** Tries what a server with this environment would need, and changes nothing. */
export async function examine(examination: Examination): Promise<Finding[]> {
  const { env, seconds } = examination;
  const dataDir = dataDirOf(examination.dataDir, env);
  const installation = await about("installation", () =>
    examineInstallation({ needsSqlite: !env.RIDEALONG_DATABASE_URL }),
  );
  const findings = await Promise.all([
    // The program refuses to start on an older one, and says so.
    about("node", () => passed(process.versions.node)),
    installation,
    about("git", () => within(seconds, "Check the git on PATH.", examineGit)),
    about("sandbox", () => examineSandbox(env)),
    about("data_folder", () => examineDataFolder(dataDir)),
    about("disk", () => judgeFreeSpace(freeBytesAt(dataDir))),
    examineSettings(examination, { isInstalled: installation.result !== "failed" }),
  ]);
  return findings.flat();
}

async function about(topic: Topic, test: () => Verdict | Promise<Verdict>, name?: string): Promise<Finding> {
  return { topic, name, ...(await verdictOf(test)) };
}

function untried(topics: Topic[], until: string): Finding[] {
  return topics.map((topic) => ({ topic, ...skipped(`Not tried until ${until}.`) }));
}

async function examineSettings(
  examination: Examination,
  { isInstalled }: { isInstalled: boolean },
): Promise<Finding[]> {
  const stored: Topic[] = ["database", "secret_key", "provider", "repository"];
  let config: Config;
  try {
    config = readConfig(examination, examination.env);
  } catch (error) {
    return [
      { topic: "settings", ...failed(messageOf(error)) },
      ...untried(["public_url", ...stored], "the settings are right"),
    ];
  }
  const findings = await Promise.all([
    about("settings", () => passed("The RIDEALONG_ variables here are valid.")),
    about("public_url", () => examinePublicUrl(config, examination.seconds)),
    isInstalled ? examineData(config, examination) : untried(stored, "the installation is mended"),
  ]);
  return findings.flat();
}

async function examineData(config: Config, examination: Examination): Promise<Finding[]> {
  const advice = "Check that PostgreSQL is running, and RIDEALONG_DATABASE_URL.";
  let data: Awaited<ReturnType<typeof readData>>;
  try {
    data = await within(examination.seconds, advice, () => readData(config));
  } catch (error) {
    return [
      { topic: "database", ...failed(messageOf(error)) },
      ...untried(["secret_key", "provider", "repository"], "the database can be read"),
    ];
  }
  const { description, key, settings } = data;
  const until = key.result === "failed" ? "the key opens the data" : "the server has started";
  return [
    { topic: "database", ...passed(description) },
    { topic: "secret_key", ...key },
    ...(settings
      ? await examineServices(settings, config, examination)
      : untried(["provider", "repository"], until)),
  ];
}

async function readData(
  config: Config,
): Promise<{ description: string; key: Verdict; settings?: StoredSettings }> {
  const { description, keyFingerprint, current } = await readDatabase(config);
  try {
    const { verdict: key, vault } = examineSecretKey(config, keyFingerprint);
    const reader = current && vault && { ...current, vault, afterCommit: (action: () => void) => action() };
    return { description, key, settings: reader && (await readStoredSettings(reader)) };
  } finally {
    await current?.db.destroy();
  }
}

async function examineServices(
  { providers, repositories, connectorNames }: StoredSettings,
  config: Config,
  examination: Examination,
): Promise<Finding[]> {
  const advice = "Check the repository's address, and HTTPS_PROXY if you need a proxy.";
  const limit = pLimit(AT_ONCE);
  const tests: (() => Promise<Finding | Finding[]>)[] = [
    ...providers.map((provider) => () => examineProvider(provider, examination)),
    ...repositories.map(({ name, repository }) => () => {
      const test = (signal: AbortSignal): Promise<Verdict> => examineRepository(repository, config, signal);
      return about("repository", () => within(examination.seconds, advice, test), name);
    }),
  ];
  const findings = (await Promise.all(tests.map((test) => limit(test)))).flat();
  if (providers.length === 0) {
    findings.unshift({
      topic: "provider",
      ...warning("There is none, so no task can run. Add a model on the page."),
    });
  }
  if (repositories.length === 0)
    findings.push({ topic: "repository", ...skipped("No project has one yet.") });
  // Trying one may start its program, and the doctor changes nothing.
  const untested = skipped("Not tried here. On the page, open it under Connectors and choose Test.");
  for (const name of connectorNames) findings.push({ topic: "connector", name, ...untested });
  return findings;
}
