import { replyToComment } from "../../review/comments.ts";
import { ignoredComments } from "../../review/finishing.ts";
import { FLAWS } from "./feature.ts";
import { oneLine, type Scene, type Turn, tell, write } from "./turn.ts";

/**
 * Takes the oldest comment that is owed something. A script cannot read it, and goes by its lines alone: it explains
 * or mends a flaw that it knows to be there, and elsewhere writes the comment beside them.
 */
export async function dealWithComment(scene: Scene): Promise<Turn | undefined> {
  const { state, workspace } = scene;
  const [comment] = ignoredComments(state);
  if (!comment) return undefined;
  const { id, kind, body, place } = comment;
  const reply = (text: string): Turn => ({
    say: "",
    calls: [tell("reply_to_comment", { id, text }, replyToComment)],
  });
  if (!place) return reply("I am only a script, so I have no answer to this.");

  const { path, line, count } = place;
  const all = (await workspace.readText(path))?.split("\n") ?? [];
  const text = all.slice(line - 1, line - 1 + count).join("\n");
  const flaw = FLAWS.find(({ from, to }) => text.includes(from) || text.includes(to));
  if (kind === "question")
    return reply(flaw?.why ?? "I am only a script, and know nothing about these lines.");

  const remark = asComment(path, `Review: ${oneLine(body)}`);
  const [revised, how] =
    flaw && text.includes(flaw.from)
      ? [text.replace(flaw.from, flaw.to), "I made the one change that I know for that line"]
      : [
          remark && !all.join("\n").includes(remark) && [text, remark].filter(Boolean).join(" "),
          "I wrote your words beside the line",
        ];
  const call = revised && (await write(scene, path, all.toSpliced(line - 1, count, revised).join("\n")));
  if (!call)
    return reply("A script can do no more here. **Suggest a change** lets you edit these lines yourself.");
  return { say: `For your comment on line ${line} of ${path}, ${how}.`, calls: [call] };
}

/** Text as a comment in the file's own syntax. Undefined where the script knows none. */
function asComment(path: string, text: string): string | undefined {
  if (/\.[cm]?[jt]sx?$/.test(path)) return `// ${text}`;
  return path.endsWith(".md") ? `<!-- ${text.replaceAll("-->", "->")} -->` : undefined;
}
