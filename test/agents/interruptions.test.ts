import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { writeId } from "../support/steps.ts";
import { type Cast, callsIn, startStage } from "./stage.ts";

const CLAUDE_CODE: Cast = ["claude-code", "anthropic", "claude-haiku-4-5"];
const CODEX: Cast = ["codex", "openai", "gpt-5.5"];
const OPENCODE: Cast = ["opencode", "openai", "gpt-6.1-sol"];

it.each([
  { cast: CLAUDE_CODE, heir: CODEX },
  { cast: CODEX, heir: OPENCODE },
  { cast: OPENCODE, heir: CLAUDE_CODE },
])(
  "takes $cast.0 through two crashes, a rewind and a cancel, and hands its work to $heir.0",
  async ({ cast, heir }) => {
    const stage = await startStage(cast);
    const { api, forge, repository, does, post, ours, id, statuses, processes } = stage;
    await stage.start("Document the widgets");
    await does((hands) => hands.create("first.md", "First."));

    // Killed while it waits, and the caches are lost too: the conversation comes back from the database.
    const { question } = await stage.waits(await ours("ask_human", { question: "Which tone?" }));
    expect(processes()).toEqual([]);
    await stage.crash((dataDir) => {
      for (const cache of ["checks", "repositories"])
        rmSync(join(dataDir, cache), { recursive: true, maxRetries: 3 });
    });
    const answered = await post("answers", { questionId: question?.id, text: "A plain one." });
    expect(answered.latest).toContain("A plain one.");
    expect(callsIn(answered).at(-1)).toContain("ask_human");

    // Killed while it works: it goes with the server, and is told what it has forgotten.
    await does((hands) => hands.create("second.md", "Second."));
    await stage.crash(() => expect.poll(processes).toEqual([]));
    expect((await stage.asked()).latest).toContain("second.md");
    expect(await does((hands) => hands.shell("echo $(cat first.md second.md)"))).toContain("First. Second.");

    await does((hands) => hands.create("astray.md", "Astray."));
    const astray = await writeId(api, id(), "astray.md");
    const rewound = await post("rewind", { writeId: astray, instructions: "Take the other road." });
    expect(rewound.latest).toContain("Take the other road.");
    expect(rewound.text).not.toMatch(/astray/i);
    expect(await does((hands) => hands.shell("echo has $(ls [a-z]*.md)"))).toContain("first.md second.md");
    expect(await statuses()).toEqual({ "first.md": "added", "second.md": "added" });

    await api.post(`/runs/${id()}/cancel`);
    expect(await stage.ends()).toMatchObject({ status: "cancelled" });
    await expect.poll(processes).toEqual([]);

    const profileId = await stage.addProfile(heir);
    const opening = await post("continue", { instructions: "Add a third.", profileId });
    expect([opening.step, opening.text]).toEqual([0, expect.stringContaining("Add a third.")]);
    await does((hands) => hands.shell("cat first.md second.md >third.md"));
    const run = await stage.ends(await ours("report_outcome", { summary: "Added it." }));

    expect(run).toMatchObject({ status: "succeeded", agent: { kind: heir[0] } });
    expect(repository.changedFiles("main", run.branch ?? "")).toEqual(["first.md", "second.md", "third.md"]);
    expect(repository.read(run.branch ?? "", "third.md")).toBe("First.\nSecond.\n");
    expect(forge.pullRequests).toHaveLength(1);
  },
);
