import { expect } from "vitest";
import type { Gitea } from "../gitea.ts";

export const WORKFLOW = {
  ".gitea/workflows/ci.yml":
    "on: pull_request\njobs:\n  test:\n    runs-on: here\n    steps:\n      - run: make\n",
};

/** Takes the repository's next job as a runner of Gitea Actions would. It runs nothing, logs these lines, and fails. */
export async function failNextJob(gitea: Gitea, path: string, lines: string[]): Promise<void> {
  let headers = {};
  async function call(method: string, body: object) {
    const response = await fetch(`${gitea.url}/api/actions/runner.v1.RunnerService/${method}`, {
      method: "POST",
      headers: { "content-type": "application/json", ...headers },
      body: JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${method} answered ${response.status}: ${await response.text()}`);
    return JSON.parse(await response.text());
  }

  const { token } = await gitea.api<{ token: string }>(
    "POST",
    `/repos/${path}/actions/runners/registration-token`,
  );
  const { runner } = await call("Register", { name: "runner", token, labels: ["here"] });
  headers = { "x-runner-uuid": runner.uuid, "x-runner-token": runner.token };
  let id: string | undefined;
  await expect
    .poll(async () => {
      id = (await call("FetchTask", {})).task?.id;
      return id;
    })
    .toBeDefined();
  const time = new Date().toISOString();
  await call("UpdateLog", { taskId: id, rows: lines.map((content) => ({ time, content })), noMore: true });
  await call("UpdateTask", { state: { id, result: "RESULT_FAILURE", stoppedAt: time } });
}
