import type { Run } from "../../protocol/api/run.ts";
import { readText } from "../arguments.ts";
import { findNamed } from "../client/find.ts";
import type { ClientFlags } from "../command.ts";
import { detachOption, type WatchFlags, watch } from "../follow/watch.ts";
import { listProfiles } from "../set-up/profile.ts";
import { commandOnRun, openRun } from "./run-command.ts";

type Flags = ClientFlags & WatchFlags & { profile?: string; updateBranch?: boolean };

export const continueCommand = commandOnRun(
  "continue",
  "take an ended run further, on the same branch and pull request",
  [
    'runs continue 3f2a9c1e "Add a test for the empty case"',
    "runs continue 3f2a",
    "runs continue 3f2a --update-branch",
  ],
)
  .argument("[instructions]", "what to do next; - reads standard input (default: the follow-up notes)")
  .option("--update-branch", "merge the base into the branch first; the agent resolves any conflict")
  .option("--profile <name>", "another profile, by name or id")
  .addOption(detachOption())
  .option("--json", "print the new run as JSON")
  .action(continueRun);

async function continueRun(id: string, given: string | undefined, flags: Flags): Promise<void> {
  const cli = await openRun(id, flags);
  const { client, run } = cli;
  const profileId = flags.profile && findNamed(await listProfiles(client), "profile", flags.profile).id;
  const instructions = given && (await readText(given));
  // Instructions take the place of the notes, which are not on the screen, and so are kept.
  const noteIds = instructions?.trim() ? [] : undefined;
  await watch(
    cli,
    await client.post<Run>(`/runs/${run.id}/continue`, {
      instructions,
      profileId,
      noteIds,
      updateBranch: flags.updateBranch,
    }),
    flags,
  );
}
