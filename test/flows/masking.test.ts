import { expect, it } from "vitest";
import type { ApiClient } from "../support/api-client.ts";
import { storedText } from "../support/database.ts";
import { git } from "../support/git.ts";
import { fakeToken, noise } from "../support/guard.ts";
import { call } from "../support/model-server/turns.ts";
import { addPerson, sendAs } from "../support/people.ts";
import { startWithProject } from "../support/server.ts";
import { ask, edit, finish, propose, write, writeId } from "../support/steps.ts";
import { startReceiver } from "../support/webhook-receiver.ts";
import { startWithForge } from "../support/with-forge.ts";

/** Nothing about it says that it is a secret, except where it stands. */
const VALUE = noise(24);
const leak = write("config.py", `api_key\t=\t"${VALUE}"\n`);

/** All that a viewer can read of a run. */
async function served(api: ApiClient, id: string): Promise<string> {
  const events = await api.events(id);
  const paths = [
    ...events.flatMap((event) =>
      event.type === "tool_returned" ? `calls/${event.call.reply}/${event.call.index}` : [],
    ),
    ...(await api.changes(id)).flatMap(({ writes }) => writes.map((each) => `diff?writeId=${each.id}`)),
    "snapshot",
    "comments",
  ];
  return JSON.stringify([events, await Promise.all(paths.map((path) => api.get(`/runs/${id}/${path}`)))]);
}

it("keeps a blocked value masked after a rewind past it, and in a continuation", async () => {
  const { api, model, start } = await startWithProject();
  model.script(
    write("a.md"),
    leak,
    ask(),
    write("b.md", `${VALUE}\n`),
    finish(`It was ${VALUE}.`),
    finish(`Still ${VALUE}.`),
  );
  const { id } = await start();
  await api.waiting(id);

  await api.post(`/runs/${id}/rewind`, {
    writeId: await writeId(api, id, "a.md"),
    instructions: `Drop ${VALUE}.`,
  });
  expect((await api.ended(id)).outcome?.summary).toBe("It was [secret].");
  const next = await api.ended(
    (await api.post(`/runs/${id}/continue`, { instructions: `And ${VALUE}?` })).id,
  );

  expect(next).toMatchObject({ task: "And [secret]?", outcome: { summary: "Still [secret]." } });
  expect((await served(api, id)) + (await served(api, next.id))).not.toContain(VALUE);
});

it.each([
  ["refused by the gate", leak],
  [
    "cut off",
    {
      calls: [
        { name: "write_file", rawArguments: `{"path":"c.py","content":"api_key\\t=\\t\\"${VALUE}\\"\\n` },
      ],
    },
  ],
])("masks a value in a write that was %s, and so never met the Guard", async (_, turn) => {
  const { api, model, run } = await startWithProject({
    profile: { reviewPlan: true },
    kind: "openai-compatible",
  });
  model.script(turn, finish());

  const text = await served(api, (await run()).id);

  expect(text).toContain("[secret]");
  expect(text).not.toContain(VALUE);
});

it("masks a token in whatever people write, before it is stored, sent to the model or published", async () => {
  const token = fakeToken();
  const { api, model, forge, repository, dataDir, start } = await startWithForge({
    profile: { reviewPlan: true },
  });
  model.script(propose(), propose(), write("a.md"), ask());
  model.respond(() => finish());
  const { id } = await start(`Use ${token} to deploy\nPlease.`);
  await api.waiting(id);
  await api.post(`/runs/${id}/plan/request-changes`, { revision: 1, feedback: `Mind ${token}` });
  await api.until(id, (run) => run.plan?.revision === 2);
  await api.post(`/runs/${id}/plan/approve`, {
    revision: 2,
    steps: [{ title: `Use ${token}`, detail: token }],
  });
  const { question } = await api.until(id, (run) => run.question);
  await api.post(`/runs/${id}/messages`, { text: token });
  await api.post(`/runs/${id}/comments`, {
    writeId: await writeId(api, id, "a.md"),
    side: "new",
    line: 1,
    body: token,
  });
  await api.post(`/runs/${id}/answers`, { questionId: question?.id, text: token });

  const { branch = "", title } = await api.ended(id);

  expect(title).toBe("Use [secret] to deploy");
  const everywhere = [
    await storedText(dataDir),
    forge.pullRequests,
    model.requests,
    git(repository.path, "log", branch),
  ];
  expect(JSON.stringify(everywhere)).not.toContain(token);
});

it("leaves a path exact although a blocked value is its folder's name", async () => {
  const { api, model, run } = await startWithProject();
  const [glob, path] = [`src/${VALUE}/**`, `src/${VALUE}/a.md`];
  model.script(
    leak,
    propose({ summary: `For ${VALUE}`, steps: [{ title: "Write", paths: [glob] }] }),
    write(path),
    call("read_file", { path }),
    finish(),
  );

  const { id, plan } = await run();

  expect(plan).toMatchObject({ summary: "For [secret]", steps: [{ paths: [glob] }] });
  expect((await api.changes(id)).at(-1)?.path).toBe(path);
  expect(await api.events(id)).toContainEqual(expect.objectContaining({ tool: "read_file", subject: path }));
});

it("masks the whole of a blocked value that starts with another", async () => {
  const { model, run } = await startWithProject();
  const longer = `${VALUE}Zq7Xw2`;
  model.script(leak, write("other.py", `api_key = "${longer}"\n`), finish(`It was ${longer}.`));

  expect((await run()).outcome?.summary).toBe("It was [secret].");
});

it("masks a token that the model gives as a name, an address or a command", async () => {
  const token = fakeToken();
  const { api, model, run } = await startWithProject();
  model.script(
    call("open_repository", { repository: `https://bot:${token}@forge.example/acme/widgets` }),
    call("run_check", { name: token }),
    call("read_file", { path: "README.md", command: `deploy --token ${token}` }),
    finish(),
  );

  expect(await served(api, (await run()).id)).not.toContain(token);
});

it("keeps from channels a value in the task that a later write showed to be secret", async () => {
  const { api, model, projectId, run } = await startWithProject();
  const receiver = await startReceiver();
  await api.post(`/projects/${projectId}/channels`, { kind: "webhook", url: receiver.url });
  model.script(leak, finish());

  await run(`Connect with ${VALUE}`);

  await expect
    .poll(() => receiver.notifications("run.ended"))
    .toMatchObject([{ data: { run: { title: "Connect with [secret]" } } }]);
});

it("keeps a value that a write showed to be secret from that reply, the forge and memory", async () => {
  const { api, model, forge, repository, projectId, run } = await startWithForge();
  model.script(
    propose({ summary: "Connect.", steps: [{ title: `Use ${VALUE}` }] }),
    { ...leak, text: `I will use ${VALUE}.` },
    write("a.md"),
    finish(),
  );

  const { id, branch = "" } = await run(`Connect with ${VALUE}`);

  const everywhere = [
    (await api.events(id)).filter(({ type }) => type === "replied"),
    forge.pullRequests,
    git(repository.path, "log", branch),
    await api.get(`/projects/${projectId}/memories`),
  ];
  expect(JSON.stringify(everywhere)).not.toContain(VALUE);
});

it("keeps a committed secret that the agent removes out of what it then says", async () => {
  const { model, forge, run } = await startWithForge({ files: { "config.py": `api_key = "${VALUE}"\n` } });
  model.script(write("config.py", "api_key = read_key()\n"), finish(`Removed ${VALUE}.`));

  expect((await run()).outcome?.summary).toBe("Removed [secret].");
  expect(JSON.stringify(forge.pullRequests)).not.toContain(VALUE);
});

it("masks a patch for a viewer, and keeps it exact for an editor", async () => {
  const token = fakeToken();
  const server = await startWithProject({ files: { "setup.sh": `export TOKEN=${token}\necho one\n` } });
  server.model.script(edit("setup.sh", "one", "two"), finish());
  const { id } = await server.run();

  for (const scope of ["run", "branch"]) {
    const patchFor = async (role) => {
      const { cookie } = await addPerson(server, { projectId: server.projectId, role });
      return (await sendAs(server.url, cookie, "GET", `/runs/${id}/patch?scope=${scope}`)).text;
    };
    expect(await patchFor("editor")).toContain(` export TOKEN=${token}\n-echo one\n+echo two`);
    expect(await patchFor("viewer")).toContain(" export TOKEN=[secret]\n-echo one\n+echo two");
  }
});
