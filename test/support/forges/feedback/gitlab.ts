import { type Call, linkedPage, type RecordedRemark, type Reply, resolve, type Site } from "../state.ts";
import {
  ACCOUNTS,
  accountOf,
  jobsOn,
  latestOf,
  lineOf,
  type NumberedJob,
  remarksOn,
  replyTo,
} from "./accounts.ts";

const STATUSES = { pending: "running", success: "success", failure: "failed" };

/** `body` is the request's, once its quick actions have run. */
export function gitLabFeedback(call: Call, { state, logOf }: Site, body?: string): Reply | undefined {
  const { action, pull } = resolve(call, state);
  const [, thread] =
    `${call.method} ${call.route}`.match(/^POST \/merge_requests\/\d+\/discussions\/d(\d+)\/notes$/) ?? [];
  if (pull && body && thread)
    return replyTo(state, pull, Number(thread), body) ? { status: 201, body: {} } : undefined;
  if (call.method !== "GET") return undefined;
  if (action === "GET /jobs/:n/trace") return logOf(Number(call.route.split("/")[2]));
  if (pull && action === "GET /merge_requests/:n/discussions") {
    const remarks = remarksOn(state, pull).filter(({ pending }) => !pending);
    const discussions = remarks
      .filter((remark) => !remark.replyTo)
      .map(({ id }) => ({
        id: `d${id}`,
        notes: remarks.filter((each) => (each.replyTo ?? each.id) === id).map(note),
      }));
    return linkedPage(discussions, call, state);
  }
  const member = ACCOUNTS.find(({ id }) => call.route === `/members/all/${id}`);
  if (member) return { status: 200, body: { id: member.id, access_level: member.writes ? 30 : 20 } };

  const [, commit] = call.route.match(/^\/repository\/commits\/(\w+)\/statuses$/) ?? [];
  if (commit) return linkedPage(latestOf(jobsOn(state, commit)).map(status), call, state);

  if (!pull || action !== "GET /merge_requests/:n/notes") return undefined;
  const added = { id: 999, by: "reviewer", body: "added 1 commit", at: new Date().toISOString() } as const;
  const notes = [
    { ...note({ ...added, number: pull.number }), system: true },
    ...remarksOn(state, pull)
      .filter(({ pending }) => !pending)
      .map(note),
  ];
  return linkedPage(call.url.searchParams.get("sort") === "asc" ? notes : notes.reverse(), call, state);
}

export function gitLabUser({ route }: Call): Reply | undefined {
  const user = ACCOUNTS.find(({ id }) => route === `/users/${id}`);
  return user && { status: 200, body: { id: user.id, username: user.name, bot: user.bot } };
}

function note(remark: RecordedRemark & { id: number }) {
  const { id, body, by, at } = remark;
  const place = lineOf(remark);
  const position = place && {
    new_path: place.path,
    old_path: place.path,
    new_line: place.removed ? null : place.line,
    old_line: place.removed ? place.line : null,
  };
  return {
    id,
    body,
    system: false,
    created_at: at,
    author: { id: accountOf(by).id, username: by },
    position,
  };
}

function status({ id, name, state, description, at }: NumberedJob) {
  return {
    id,
    name,
    status: STATUSES[state],
    allow_failure: false,
    description: description ?? null,
    target_url: null,
    finished_at: state === "pending" ? null : at,
  };
}
