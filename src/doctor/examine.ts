import pLimit from "p-limit";
import { type Config, dataDirOf, readConfig } from "../config.ts";
import type { Message } from "../protocol/message.ts";
import { examineAgent } from "./agents.ts";
import { examineDataFolder, freeBytesAt, judgeFreeSpace } from "./data-folder.ts";
import { readDatabase } from "./database.ts";
import {
  type Finding,
  failed,
  passed,
  saidBy,
  skipped,
  type Topic,
  type Verdict,
  verdictOf,
  warning,
  within,
} from "./finding.ts";
import { sayToOperator } from "./messages.ts";
import { examineGit, examineInstallation, examineSandbox } from "./programs.ts";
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
    about("node", () => passed(sayToOperator("doctor.version", { version: process.versions.node }))),
    installation,
    about("git", () => within(seconds, sayToOperator("doctor.check_git"), examineGit)),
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

function untried(topics: Topic[], why: Message): Finding[] {
  return topics.map((topic) => ({ topic, ...skipped(why) }));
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
      { topic: "settings", ...failed(saidBy(error)) },
      ...untried(["public_url", ...stored], sayToOperator("doctor.waits_for_settings")),
    ];
  }
  const findings = await Promise.all([
    about("settings", () => passed(sayToOperator("doctor.settings_valid"))),
    about("public_url", () => examinePublicUrl(config, examination.seconds)),
    isInstalled
      ? examineData(config, examination)
      : untried(stored, sayToOperator("doctor.waits_for_installation")),
  ]);
  return findings.flat();
}

async function examineData(config: Config, examination: Examination): Promise<Finding[]> {
  const fix = sayToOperator("doctor.check_postgres");
  let data: Awaited<ReturnType<typeof readData>>;
  try {
    data = await within(examination.seconds, fix, () => readData(config));
  } catch (error) {
    return [
      { topic: "database", ...failed(saidBy(error)) },
      ...untried(["secret_key", "provider", "repository"], sayToOperator("doctor.waits_for_database")),
    ];
  }
  const { description, key, settings } = data;
  const why =
    key.result === "failed"
      ? sayToOperator("doctor.waits_for_key")
      : sayToOperator("doctor.waits_for_first_start");
  return [
    { topic: "database", ...passed(description) },
    { topic: "secret_key", ...key },
    ...(settings
      ? await examineServices(settings, config, examination)
      : untried(["provider", "repository"], why)),
  ];
}

async function readData(
  config: Config,
): Promise<{ description: Message; key: Verdict; settings?: StoredSettings }> {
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
  { providers, repositories, connectorNames, agents }: StoredSettings,
  config: Config,
  examination: Examination,
): Promise<Finding[]> {
  const fix = sayToOperator("doctor.check_repository");
  const limit = pLimit(AT_ONCE);
  const sandbox = agents.length > 0 ? await verdictOf(() => examineSandbox(config.env)) : undefined;
  const tests: (() => Promise<Finding | Finding[]>)[] = [
    ...providers.map((provider) => () => examineProvider(provider, examination)),
    ...agents.map(
      (agent) => () =>
        about("agent", () => examineAgent(agent, config, sandbox?.result === "passed"), agent.name),
    ),
    ...repositories.map(({ name, repository }) => () => {
      const test = (signal: AbortSignal): Promise<Verdict> => examineRepository(repository, config, signal);
      return about("repository", () => within(examination.seconds, fix, test), name);
    }),
  ];
  const findings = (await Promise.all(tests.map((test) => limit(test)))).flat();
  if (providers.length === 0) {
    findings.unshift({
      topic: "provider",
      ...warning(sayToOperator("doctor.no_provider")),
    });
  }
  if (repositories.length === 0)
    findings.push({ topic: "repository", ...skipped(sayToOperator("doctor.no_repository")) });
  // Trying one may start its program, and the doctor changes nothing.
  const untested = skipped(sayToOperator("doctor.connector_not_tried"));
  for (const name of connectorNames) findings.push({ topic: "connector", name, ...untested });
  return findings;
}
