import type { Finding, Topic } from "../doctor/finding.ts";
import { parseCount } from "./arguments.ts";
import { localCommand } from "./command.ts";
import { EXIT } from "./exit-codes.ts";
import { openTerminal } from "./terminal/terminal.ts";
import { counted, indented, type Line, oneLine, type Span, toned } from "./terminal/text.ts";

const HELP = `
Run it on the server's machine, as its user and with its variables, whether or
not it is running. It exits with 1 if anything fails; warnings do not count.`;

const LABELS: Record<Topic, string> = {
  node: "Node",
  installation: "Installation",
  git: "Git",
  settings: "Settings",
  data_folder: "Data folder",
  disk: "Disk",
  database: "Database",
  secret_key: "Secret key",
  public_url: "Public URL",
  sandbox: "Sandbox",
  provider: "Provider",
  agent: "Agent",
  profile: "Profile",
  repository: "Repository",
  connector: "Connector",
};
const LABEL_WIDTH = 14;
const LONGEST_WAIT_SECONDS = 3_600;

const MARKS: Record<Finding["result"], Span> = {
  passed: toned("green", "✓"),
  warning: toned("yellow", "!"),
  failed: toned("red", "✗"),
  skipped: toned("dim", "-"),
};

interface Flags {
  dataDir?: string;
  testModels?: boolean;
  timeout: number;
  json?: boolean;
}

export const doctorCommand = localCommand("doctor", "find what would stop a run, and say how to fix it", [
  "doctor",
  "doctor --test-models",
  `doctor --json | jq '.items[] | select(.result == "failed")'`,
])
  .option("--test-models", "ask each profile's model for one tool call, which you pay for")
  .option("--timeout <seconds>", "how long to wait for each answer", parseCount, 10)
  .option("--json", "print the findings as JSON")
  .addHelpText("after", HELP)
  .action(doctor);

async function doctor({ dataDir, testModels = false, timeout, json }: Flags): Promise<void> {
  const terminal = openTerminal(process);
  if (process.env.RIDEALONG_URL) terminal.say("This examines this machine, not the server in RIDEALONG_URL.");
  const { examine } = await import("../doctor/examine.ts");
  const seconds = Math.min(timeout, LONGEST_WAIT_SECONDS);
  const items = await examine({ dataDir, env: process.env, seconds, testModels });

  const count = (wanted: Finding["result"]): number => items.filter(({ result }) => result === wanted).length;
  const ok = count("failed") === 0;
  if (json) terminal.printJson({ ok, items });
  else {
    const totals = `${counted(count("failed"), "failure")}, ${counted(count("warning"), "warning")}.`;
    terminal.print(...items.map(lineOf), "", toned(ok ? "green" : "red", totals));
  }
  process.exitCode = ok ? EXIT.ok : EXIT.failed;
}

function lineOf({ topic, name, result, message }: Finding): Line {
  const text = indented(name ? `${oneLine(name)}: ${message}` : message, LABEL_WIDTH + 2).trimStart();
  return [MARKS[result], " ", toned("bold", LABELS[topic].padEnd(LABEL_WIDTH)), text];
}
