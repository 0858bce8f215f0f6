import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import type { Run } from "../../src/protocol/api/run.ts";
import { hold } from "../support/model-server/turns.ts";
import { eventTypes, finish, notices } from "../support/steps.ts";
import { list, resolve, startWithBranch } from "../support/update-branch.ts";

const reasons = ({ readiness }: Run) => readiness?.reasons.map(({ code }) => code);

/** An update whose agent has resolved the conflict, and finishes once `meanwhile` is done. */
async function updateWhile(meanwhile: (ready: Awaited<ReturnType<typeof startWithBranch>>) => unknown) {
  const ready = await startWithBranch();
  const [head, base] = [ready.tip(), ready.clash()];
  const reply = hold(finish());
  ready.model.script(...resolve(), reply);
  const { id } = await ready.goOn(ready.first);
  await reply.arrived;
  await meanwhile(ready);
  reply.release();
  return { ...ready, head, base, done: await ready.api.ended(id) };
}

it("keeps what a person pushes meanwhile, and tells of a conflict that the base gains", async () => {
  const { base, branch, done, parents, repository, head } = await updateWhile(({ repository, branch }) => {
    repository.commit(branch, { "list.txt": list({ two: "agent", nine: "mine" }) });
    repository.commit("main", { "list.txt": list({ two: "newer" }) });
  });

  expect([parents(`${branch}^`), parents()[1]]).toEqual([[head], base]);
  expect(repository.read(branch, "list.txt")).toBe(list({ two: "both", nine: "mine" }));
  expect(reasons(done)).toEqual(["conflict"]);
});

it("puts the merge beside the branch when a person's push conflicts with it", async () => {
  const { base, branch, done, parents, repository, head } = await updateWhile(({ repository, branch }) =>
    repository.commit(branch, { "list.txt": list({ two: "mine" }) }),
  );

  expect(repository.read(branch, "list.txt")).toBe(list({ two: "mine" }));
  expect(parents(done.branch)).toEqual([head, base]);
  expect(reasons(done)).toEqual(["conflict"]);
});

it("pushes nothing when the pull request is closed meanwhile", async () => {
  const { done, head, repository, tip } = await updateWhile(({ forge }) => {
    for (const pull of forge.pullRequests) pull.state = "closed";
  });

  expect(done.publication).toMatchObject({ code: "delivery.nothing_to_update" });
  expect([tip(), repository.branches().length]).toEqual([head, 2]);
});

it("does not push a commit that the base drops meanwhile, and keeps the resolution for the next try", async () => {
  const { branch, done, head, model, parents, repository, tip, update } = await updateWhile(
    ({ inRepository }) =>
      inRepository(
        "branch",
        "-f",
        "main",
        inRepository("commit-tree", "-m", "New", "-p", "main^", "main^{tree}"),
      ),
  );
  expect([done.publication?.code, tip()]).toEqual(["delivery.merge_stale", head]);
  const asked = model.requests.length;

  expect((await update(done)).readiness?.ready).toBe(true);

  expect(model.requests).toHaveLength(asked);
  expect(parents()).toEqual([head, tip("main")]);
  expect(repository.read(branch, "list.txt")).toBe(list({ two: "both" }));
});

it.each(["main~2", undefined])("does not bring back what a force-push to %s removed", async (parent) => {
  const { api, branch, inRepository, repository, update } = await startWithBranch();
  repository.commit("main", { "leak.txt": "Leak\n" });
  const merged = await update();
  repository.commit("main", { "leak.txt": null, "new.txt": "New\n" });
  const rewritten = inRepository(
    "commit-tree",
    "-m",
    "New",
    ...(parent ? ["-p", parent] : []),
    "main^{tree}",
  );
  inRepository("branch", "-f", "main", rewritten);

  const done = await update(merged);

  expect(done.readiness?.ready).toBe(true);
  expect(await notices(api, done.id)).toMatchObject([{ code: "base_rewritten" }]);
  expect(repository.changedFiles("main", branch)).toEqual(["list.txt"]);
});

it("makes one merge commit when publishing is cut off after the push", async () => {
  const { api, dataDir, first, goOn, parents, repository, restart, tip } = await startWithBranch();
  const [head, base] = [tip(), repository.commit("main", { "new.md": "New\n" })];
  const hook = join(repository.path, "hooks/post-receive");
  writeFileSync(hook, "#!/bin/sh\nexec sleep 10\n", { mode: 0o755 });
  const { id } = await goOn(first);
  await expect.poll(() => tip()).not.toBe(head);
  expect(await eventTypes(api, id)).not.toContain("pushed");

  await restart(() => [hook, join(dataDir, "repositories")].map((path) => rmSync(path, { recursive: true })));

  expect(await api.ended(id)).toMatchObject({
    publication: { status: "published" },
    readiness: { ready: true },
  });
  expect(parents()).toEqual([head, base]);
});
