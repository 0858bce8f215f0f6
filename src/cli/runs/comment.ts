import { InvalidArgumentError } from "commander";
import type { ChangedFile } from "../../protocol/api/changes.ts";
import type { Page } from "../../protocol/api/run.ts";
import { Problem } from "../../protocol/problem.ts";
import type { Comment } from "../../protocol/run/comments.ts";
import { anchorInWholeChange } from "../../protocol/run/placement.ts";
import { readText } from "../arguments.ts";
import { readWrites } from "../client/writes.ts";
import type { ClientFlags } from "../command.ts";
import { sayToOperator } from "../messages.ts";
import { oneLine } from "../terminal/text.ts";
import { commandOnRun, openRun } from "./run-command.ts";

interface Place {
  path: string;
  line: number;
}

export const commentCommand = commandOnRun(
  "comment",
  "comment on a line; on an ended run, keep a follow-up note",
  [
    'runs comment 3f2a9c1e src/app.ts:42 "Name this constant"',
    'runs comment 3f2a README.md:7 --old "Why did this go?"',
  ],
)
  .argument("<path:line>", "a line of a changed file, as `runs diff` numbers it", parsePlace)
  .argument("<text>", "the comment; - reads standard input")
  .option("--old", "count lines in the file as it was before the run, to reach a removed one")
  .option("--json", "print the API's reply")
  .action(comment);

async function comment(
  id: string,
  { path, line }: Place,
  given: string,
  flags: ClientFlags & { old?: boolean },
): Promise<void> {
  const { client, run, act } = await openRun(id, flags);
  const { items: files } = await client.get<Page<ChangedFile>>(`/runs/${run.id}/changes`);
  const file = files.find((each) => each.path === path) ?? files.find((each) => each.from === path);
  if (flags.old && file?.status === "added") {
    throw new Problem("invalid", sayToOperator("cli.no_old_side", { path }));
  }
  const logged = await readWrites(client, run.id);
  const writes = file?.writes.flatMap(({ id }) => logged.get(id) ?? []) ?? [];
  const anchor = anchorInWholeChange(writes, flags.old ? "old" : "new", line);
  if (!anchor) {
    throw new Problem("invalid", sayToOperator("cli.file_unchanged", { path }));
  }
  const body = { ...anchor, body: await readText(given) };
  await act<Comment>("comments", body, ({ status, lineText }) => {
    const done = status === "follow_up" ? "Kept as a follow-up note" : "Queued for the agent";
    return `${done}, on the line: ${oneLine(lineText)}`;
  });
}

function parsePlace(given: string): Place {
  const [, path, line] = /^(?:\.\/)?(.+):([1-9]\d{0,8})$/s.exec(given) ?? [];
  if (path) return { path, line: Number(line) };
  throw new InvalidArgumentError(sayToOperator("cli.bad_place").text);
}
