import type { Account, Call, ForgeState, RecordedPullRequest, Reply, Site } from "../state.ts";
import { ACCOUNTS, accountOf, jobsOn, latestOf, lineOf, remarksOn } from "./accounts.ts";

const STATES = { pending: "INPROGRESS", success: "SUCCESSFUL", failure: "FAILED" };

export function bitbucketComments(state: ForgeState, pull: RecordedPullRequest): object[] {
  return remarksOn(state, pull).map((remark) => {
    const place = lineOf(remark);
    return {
      id: remark.id,
      content: { raw: remark.body },
      created_on: timeOf(remark.at),
      deleted: false,
      pending: remark.pending ?? false,
      user: userOf(remark.by),
      inline: place && {
        path: place.path,
        from: place.removed ? place.line : null,
        to: place.removed ? null : place.line,
      },
    };
  });
}

export function bitbucketGrants(uuid: string): object[] {
  return ACCOUNTS.map(({ name, writes }) => ({
    user: userOf(name),
    permission: writes ? "write" : "read",
  })).filter(({ user }) => user.uuid === uuid);
}

export function bitbucketStatuses(state: ForgeState, commit: string): object[] {
  return latestOf(jobsOn(state, commit)).map((job) => ({
    key: job.name,
    name: job.name,
    state: STATES[job.state],
    description: job.description ?? "",
    url: `https://ci.example.com/${job.name}`,
    updated_on: timeOf(job.at),
  }));
}

/** Each job that has a log is a pipeline of one step. */
export function bitbucketPipelines({ route, headers }: Call, { state, logOf }: Site): Reply | undefined {
  const pipelines = jobsOn(state, "")
    .filter(({ log }) => log !== undefined)
    .map((job) => ({
      uuid: `{${job.id}}`,
      name: job.name,
      state: { name: "COMPLETED", result: { name: STATES[job.state] } },
      target: { commit: { hash: job.commit } },
    }));
  if (route === "/pipelines") return { status: 200, body: { values: pipelines.reverse() } };
  const [, id, log] = route.match(/^\/pipelines\/%7B(\d+)%7D\/steps(\/%7B\1%7D\/log)?$/) ?? [];
  if (log) return headers.accept === "application/json" ? { status: 406 } : logOf(Number(id));
  return id
    ? { status: 200, body: { values: pipelines.filter(({ uuid }) => uuid === `{${id}}`) } }
    : undefined;
}

function userOf(name: Account) {
  const { id, bot } = accountOf(name);
  return {
    uuid: `{00000000-0000-4000-8000-00000000000${id}}`,
    display_name: name,
    type: bot ? "app_user" : "user",
  };
}

function timeOf(at: string): string {
  return at.replace("Z", "000+00:00");
}
