import { stripVTControlCharacters } from "node:util";
import { clip } from "../protocol/clip.ts";
import type { Message } from "../protocol/message.ts";
import { Problem, type ProblemKind } from "../protocol/problem.ts";
import { say } from "./messages.ts";
import { redactRemote, TOKEN_REFUSED } from "./transport.ts";
import type { Remote } from "./types.ts";

const REASON_CHARS = 1_000;

interface Cause {
  sign: RegExp;
  kind: ProblemKind;
  cause: Message;
}

const UNREACHABLE: Omit<Cause, "sign"> = { kind: "unreachable", cause: say("git.cause.unreachable") };

/** The first match wins. A refused token is "forbidden": "unauthenticated" is about the person's session. */
const CAUSES: Cause[] = [
  {
    sign: /without .?workflows?.? (scope|permission)/,
    kind: "forbidden",
    cause: say("git.cause.workflow_scope"),
  },
  {
    sign: /mismatched algorithms|support this repository's (hash|object)/,
    kind: "invalid",
    cause: say("git.cause.object_format"),
  },
  {
    sign: /from promisor remote|lazy fetching disabled/,
    kind: "invalid",
    cause: say("git.cause.partial_clone"),
  },
  { sign: /\[remote rejected\] \(Internal Server Error/, ...UNREACHABLE },
  { sign: /shallow update not allowed/, kind: "conflict", cause: say("git.cause.parent_gone") },
  { sign: /\[remote rejected\]/, kind: "forbidden", cause: say("git.cause.rejected") },
  { sign: /Host key verification failed/, kind: "unreachable", cause: say("git.cause.host_key") },
  { sign: /Permission denied \(/, kind: "forbidden", cause: say("git.cause.ssh_key") },
  {
    sign: TOKEN_REFUSED,
    kind: "forbidden",
    cause: say("git.cause.token"),
  },
  { sign: /certificate/i, kind: "unreachable", cause: say("git.cause.certificate") },
  {
    sign: /not (appear to be )?a git repository|repository.* not found|is this a git repository|cannot change to/i,
    kind: "invalid",
    cause: say("git.cause.no_repository"),
  },
];

/** Turns what git printed into a cause and a fix. */
export function remoteProblem(action: "read" | "push", remote: Remote, output: string): Problem {
  const reason = redactRemote(stripVTControlCharacters(output), remote)
    .split(/[\r\n]+/)
    .map((line) => line.replace(/^(remote|fatal|error):/, "").trim())
    .filter((line) => line !== "" && !line.startsWith("hint:"))
    .join(" ")
    .replace(/\p{Cc}/gu, " ");
  const { kind, cause } = CAUSES.find(({ sign }) => sign.test(reason)) ?? UNREACHABLE;
  return new Problem(
    kind,
    say(`git.${action}_failed`, { url: remote.url, cause, output: clip(reason, REASON_CHARS) }),
  );
}
