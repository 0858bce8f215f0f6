import { InvalidArgumentError, Option } from "commander";
import type { ChangedFile } from "../../protocol/api/changes.ts";
import type { Anchor } from "../../protocol/api/commands.ts";
import type { CommentReply, Page } from "../../protocol/api/run.ts";
import { Problem } from "../../protocol/problem.ts";
import type { Comment } from "../../protocol/run/comments.ts";
import { anchorInWholeChange } from "../../protocol/run/placement.ts";
import type { Write } from "../../protocol/run/writes.ts";
import { readText } from "../arguments.ts";
import { readWrites } from "../client/log.ts";
import type { ClientFlags } from "../command.ts";
import { sayToOperator } from "../messages.ts";
import { oneLine } from "../terminal/text.ts";
import { commandOnRun, openRun } from "./run-command.ts";

interface Place {
  path: string;
  line: number;
  endLine: number;
}

interface CommentFlags extends ClientFlags {
  old?: boolean;
  question?: boolean;
  suggest?: string;
}

export const commentCommand = commandOnRun(
  "comment",
  "comment on some lines; on an ended run, keep a follow-up note",
  [
    'runs comment 3f2a9c1e src/app.ts:42 "Name this constant"',
    'runs comment 3f2a README.md:7-9 --old --question "Why did this go?"',
    'runs comment 3f2a src/app.ts:42 "Per day" --suggest "const HOURS = 24;"',
  ],
)
  .argument("<path:line>", "a line or a range of any file, as `runs diff` numbers it", parsePlace)
  .argument("<text>", "the comment; - reads standard input")
  .option("--old", "count lines in the file as it was before the run, to reach a removed one")
  .option("--question", "ask a question, which a reply closes")
  .addOption(
    new Option("--suggest <lines>", "the text to put in place of the lines").conflicts(["old", "question"]),
  )
  .option("--json", "print the API's reply")
  .action(comment);

async function comment(id: string, place: Place, given: string, flags: CommentFlags): Promise<void> {
  const { path } = place;
  const { client, run, act } = await openRun(id, flags);
  const { items: files } = await client.get<Page<ChangedFile>>(`/runs/${run.id}/changes`);
  const file = files.find((each) => each.path === path) ?? files.find((each) => each.from === path);
  if (flags.old && file?.status === "added") {
    throw new Problem("invalid", sayToOperator("cli.no_old_side", { path }));
  }
  const logged = await readWrites(client, run.id);
  const writes = file?.writes.flatMap(({ id }) => logged.get(id) ?? []) ?? [];
  const body = {
    ...anchorOf(place, flags.old ? "old" : "new", writes),
    kind: flags.question ? "question" : "change",
    body: await readText(given),
    suggestion: flags.suggest,
  };
  await act<Comment>("comments", body, ({ status, lineText }) => {
    const done = status === "follow_up" ? "Kept as a follow-up note" : "Queued for the agent";
    return `${done}, on the line: ${oneLine(lineText)}`;
  });
}

/** Lines that different edits removed are together only before the first. */
function anchorOf({ path, line, endLine }: Place, side: Anchor["side"], writes: readonly Write[]): Anchor {
  const anchor = anchorInWholeChange(writes, side, line);
  if (!anchor) return { path, side, line, endLine };
  if (endLine === line) return anchor;
  const writeId = side === "old" ? writes.find(({ blocked }) => !blocked)?.id : anchor.writeId;
  return { writeId, side, line, endLine };
}

function parsePlace(given: string): Place {
  const [, path, line, endLine = line] =
    /^(?:\.\/)?(.+):([1-9]\d{0,8})(?:-([1-9]\d{0,8}))?$/s.exec(given) ?? [];
  if (path) return { path, line: Number(line), endLine: Number(endLine) };
  throw new InvalidArgumentError(sayToOperator("cli.bad_place").text);
}

export const replyCommand = commandOnRun("reply", "reply below a comment", [
  'runs reply 3f2a9c1e 7b41d0c2 "Yes, in both places"',
])
  .argument("<comment>", "the comment's id, as `runs view` shows it")
  .argument("<text>", "the reply; - reads standard input")
  .option("--json", "print the API's reply")
  .action(async (id: string, commentId: string, given: string, flags: ClientFlags) => {
    const { act } = await openRun(id, flags);
    await act<CommentReply>(
      `comments/${encodeURIComponent(commentId)}/replies`,
      { body: await readText(given) },
      ({ replies }) =>
        replies.at(-1)?.status === "follow_up"
          ? "Kept as a follow-up note."
          : "Queued for the agent's next step.",
    );
  });
