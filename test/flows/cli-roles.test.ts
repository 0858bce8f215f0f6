import { expect, it } from "vitest";
import { runCli } from "../support/cli.ts";
import { createRepository } from "../support/git.ts";
import { addPerson, type TestPerson } from "../support/people.ts";
import { startWithProject } from "../support/server.ts";
import { propose } from "../support/steps.ts";

it("tells a viewer and an editor what they may do, and sends nothing in vain", async () => {
  const server = await startWithProject();
  const { url, api, model, projectId, profileId, start } = server;
  const viewer = await addPerson(server, { projectId, role: "viewer" });
  const editor = await addPerson(server, { projectId, role: "editor" });
  const { providerId } = await api.get(`/profiles/${profileId}`);
  const careful = await api.post("/profiles", {
    name: "Careful",
    providerId,
    model: "stand-in-small",
    reviewPlan: true,
  });
  model.script(propose());
  const { id } = await api.waiting((await start("Plan it", { profileId: careful.id })).id);
  const cwd = createRepository({ "a.md": "a\n" }, { bare: false }).path;
  const as = ({ token }: TestPerson, ...args: string[]) =>
    runCli(args, { cwd, env: { RIDEALONG_URL: url, RIDEALONG_TOKEN: token.token } });

  const results = await Promise.all([
    as(viewer, "runs", "view", `${url}/runs/${id}?tab=plan`),
    as(editor, "runs", "view", `ridealong/agent-${id.slice(0, 8)}`),
    as(viewer, "runs", "approve", id),
    as(editor, "run", "Do it"),
    as(editor, "run", "--review-plan", "Do it"),
  ]);

  expect(results[0].stdout).toContain("Needs plan review");
  expect(results.map(({ code, stderr }) => [code, stderr])).toEqual([
    [0, expect.stringMatching(/from an editor or an owner. You are a viewer.\n$/)],
    [0, expect.stringContaining(`ridealong runs approve ${id.slice(0, 8)} --revision 1`)],
    [1, expect.stringContaining("needs the editor role")],
    [1, expect.stringMatching(/None of your projects has this repository.*Widgets/)],
    [1, expect.stringMatching(/does not review plans.*Careful/)],
  ]);
});
