import { Option } from "commander";
import type { Page, Run } from "../../protocol/api/run.ts";
import { verdictOf } from "../../protocol/api/verdict.ts";
import { clip } from "../../protocol/clip.ts";
import { RunStatus } from "../../protocol/run/progress.ts";
import { parseCount } from "../arguments.ts";
import { findNamed, shortId } from "../client/find.ts";
import { type ClientFlags, clientCommand, openCli } from "../command.ts";
import { reasonLines, statusOf } from "../run-text.ts";
import { listProfiles } from "../set-up/profile.ts";
import { findProject } from "../set-up/projects.ts";
import { type Line, oneLine, toned } from "../terminal/text.ts";

interface Flags extends ClientFlags {
  project?: string;
  profile?: string;
  status?: RunStatus;
  mine?: boolean;
  needsYou?: boolean;
  needsWork?: boolean;
  limit?: number;
}

const UNITS = [
  ["d", 86_400_000],
  ["h", 3_600_000],
  ["m", 60_000],
] as const;
const COLUMNS_BEFORE_TITLE = 35;

export const listCommand = clientCommand("list", "list or search runs, those that need you first", [
  "runs list --needs-you",
  "runs list --mine invoice rounding",
  "runs list --status failed --json | jq -r '.items[].error'",
])
  .alias("ls")
  .argument("[words...]", "only those with all of these in their task, title, id, branch or number")
  .option("--project <name>", "only this project's, by name or id")
  .option("--profile <name>", "only those on this profile, by name or id")
  .addOption(new Option("-s, --status <status>", "only those with this status").choices(RunStatus.options))
  .option("--mine", "only those that you started")
  .option("--needs-you", "only those that need you")
  .option("--needs-work", "only those that ended with their work not ready")
  .option("-L, --limit <number>", "how many to list, up to 500 (default: 50)", parseCount)
  .option("--json", "print the API's reply")
  .action(list);

async function list(words: string[], flags: Flags): Promise<void> {
  const { client, terminal } = openCli(flags);
  const query = new URLSearchParams();
  if (flags.project !== undefined) query.set("projectId", (await findProject(client, flags.project)).id);
  if (flags.profile !== undefined)
    query.set("profileId", findNamed(await listProfiles(client), "profile", flags.profile).id);
  if (words.length > 0) query.set("q", words.join(" "));
  for (const name of ["status", "mine", "needsYou", "needsWork", "limit"] as const)
    if (flags[name]) query.set(name, String(flags[name]));
  const page = await client.get<Page<Run>>(`/runs?${query}`);

  if (flags.json) terminal.printJson(page);
  else if (page.items.length === 0)
    terminal.say(words.length > 0 ? "No runs found. Try fewer words, or parts of words." : "No runs found.");
  else if (terminal.isPiped) terminal.print(...page.items.map(fieldsOf));
  else
    terminal.print(
      toned("dim", `ID        ${"STATUS".padEnd(17)}  AGE   TITLE`),
      ...page.items.flatMap((run) => [rowOf(run), ...reasonLines(run)]),
    );
  if (page.nextCursor && !flags.json) terminal.say("There are more. Raise --limit, or filter.");
}

/** Scripts read the first five, so the verdict comes last, and only where the status would mislead. */
function fieldsOf(run: Run): Line {
  const fields = [
    shortId(run.id),
    run.status,
    run.title,
    run.pullRequest?.url ?? run.branch ?? "",
    run.createdAt,
  ];
  const reasons = run.readiness?.reasons.map(({ text }) => text) ?? [];
  if (verdictOf(run) === "needs_work") fields.push(`Needs work: ${reasons.join(" ")}`);
  return fields.map(oneLine).join("\t");
}

function rowOf(run: Run): Line {
  const { tone, text } = statusOf(run, { isBrief: true });
  const title = `${run.scripted ? "(scripted) " : ""}${oneLine(run.title)}`;
  return [
    `${shortId(run.id)}  `,
    toned(tone, text.padEnd(19)),
    toned("dim", ageOf(run).padEnd(6)),
    clip(title, Math.max(20, process.stdout.columns - COLUMNS_BEFORE_TITLE)),
  ];
}

function ageOf({ createdAt }: Run): string {
  const age = Date.now() - Date.parse(createdAt);
  const unit = UNITS.find(([, length]) => age >= length);
  return unit ? `${Math.floor(age / unit[1])}${unit[0]}` : "now";
}
