import { describe, expect, it } from "vitest";
import { fakeToken } from "../support/guard.ts";
import { type Review, startReview } from "../support/review.ts";
import { edit, finish, write } from "../support/steps.ts";

const APP = "src/app.ts";
const READY = { pullRequest: { draft: false }, readiness: { ready: true } };

/** On a file as it is now, whether or not the run has written it. */
async function say({ api, id }: Review, path: string, line: number, fields: object = {}) {
  const reply = await api.send("POST", `/runs/${id()}/comments`, {
    path,
    line,
    body: "Like this.",
    ...fields,
  });
  const address = `/runs/${id()}/comments/${reply.body.id}`;
  return { code: reply.body.code, address, now: () => api.get(address) };
}

describe("a suggestion", () => {
  it("becomes its author's write at the next step, and is published though the agent wrote nothing", async () => {
    const review = await startReview({ profile: { reviewPlan: true } });
    const first = await say(review, APP, 1, { suggestion: "// Numbers.\nconst one = 1;\n" });
    const second = await say(review, APP, 2, { endLine: 3, suggestion: "const rest = [2, 3];" });
    const withdrawn = await say(review, "README.md", 1, { suggestion: "" });
    await review.api.post(`${withdrawn.address}/resolve`);

    const heard = await review.turns(finish());

    expect(heard).toMatch(
      /A person edited src.app.ts, at line 3.*> const three = 3;\nIn their place:\n> const rest/s,
    );
    expect(await second.now()).toMatchObject({ status: "addressed", open: false, evidence: { edit: 2 } });
    const run = await review.end();
    expect(run).toMatchObject(READY);
    expect(await review.api.changes(run.id)).toMatchObject([
      { path: APP, writes: [{ cause: "person" }, { cause: "person" }] },
    ]);
    expect(review.repository.read(run.branch ?? "", APP)).toBe(
      "// Numbers.\nconst one = 1;\nconst rest = [2, 3];\n",
    );

    await review.goOn({ instructions: "More" });
    expect(await review.end()).toMatchObject(READY);
    expect(await first.now()).toMatchObject({ status: "addressed" });
  });

  it("keeps a file's line ends, mark, encoding and mode, and the lack of a final line end", async () => {
    const files = {
      "crlf.txt": "\ufeffa\r\nb\r\nc\n",
      "latin.txt": Buffer.from("caf\xe9\nb", "latin1"),
      "run.sh": { executable: "a\nb\n" },
    };
    const review = await startReview({ files });
    await say(review, "crlf.txt", 2, { suggestion: "x\ny\n" });
    await say(review, "latin.txt", 2, { suggestion: "thé\r\n" });
    await say(review, "run.sh", 2, { suggestion: "" });
    const unsavable = await say(review, "latin.txt", 1, { suggestion: "茶" });
    await review.read();

    const { branch = "", id } = await review.end();
    const { read, readBytes } = review.repository;
    expect(read(branch, "crlf.txt")).toBe("\ufeffa\r\nx\r\ny\r\nc\n");
    expect(readBytes(branch, "latin.txt").toString("latin1")).toBe("café\nthé");
    expect((await review.api.send("GET", `/runs/${id}/patch`)).text).toMatch(/100755\n.*run.sh.* a\n-b\n/s);
    expect(await unsavable.now()).toMatchObject({
      tried: { obstacle: { code: "edit.unsavable_character" } },
    });
  });

  it("follows lines that only moved, and is an ordinary comment on ones that changed, even in indentation", async () => {
    const review = await startReview();
    const moved = await say(review, APP, 1, { suggestion: "const one = 10;" });
    const stale = await say(review, APP, 3, { suggestion: "const three = 30;" });

    const heard = await review.turns(
      write(APP, "// Top.\nconst one = 1;\nconst two = 2;\n  const three = 3;\n"),
    );

    expect(await moved.now()).toMatchObject({ evidence: { after: ["const one = 10;"] } });
    expect(heard).toMatch(/not applied. Its lines have changed.*\nIn their place:\n> const three = 30;/);
    expect(await stale.now()).toMatchObject({ status: "delivered", open: true });
    await review.turns(edit(APP, "= 3;", "= 30;"));
    expect(await review.end()).toMatchObject(READY);
  });

  it("adds its lines once when it is sent twice, and again when someone who saw them asks for more", async () => {
    const review = await startReview({ files: { "a.txt": "a\nb\na\n" } });
    const add = (line: number) => say(review, "a.txt", line, { suggestion: "a\n+\n" });
    await add(1);
    const twin = await add(1);
    await add(3);
    await review.read();
    expect(await twin.now()).toMatchObject({ tried: { obstacle: { code: "suggestion.lines_changed" } } });
    await add(1);
    await review.read();

    const { branch = "" } = await review.end();
    expect(review.repository.read(branch, "a.txt")).toBe("a\n+\n+\nb\na\n+\n");
  });

  it("meets the Guard, and a secret in it is neither written, nor served, nor told", async () => {
    const review = await startReview();
    const token = fakeToken();
    const blocked = await say(review, APP, 1, { suggestion: `const one = "${token}";` });

    const heard = await review.read();

    expect(heard).toContain("The Guard blocked it");
    expect(await blocked.now()).toMatchObject({ status: "delivered", open: true });
    expect(await review.api.changes(review.id())).toMatchObject([{ status: "blocked" }]);
    expect(heard + JSON.stringify(await review.api.events(review.id()))).not.toContain(token);
  });

  it("is written exactly, and never as its mask, where the Guard lets a token by", async () => {
    const review = await startReview();
    await review.api.put(`/projects/${review.projectId}/rules`, {
      protections: { secrets: { enabled: false } },
    });
    const line = `const sample = "${fakeToken()}";`;
    await review.end();
    await say(review, APP, 1, { suggestion: line });

    expect(await review.goOn()).toContain("It is already applied");

    const run = await review.end();
    expect(run).toMatchObject(READY);
    expect(review.repository.read(run.branch ?? "", APP)).toContain(line);
  });

  it("reopens if the agent undoes it, and is applied again after a rewind that abandons it", async () => {
    const review = await startReview();
    await review.turns(write("a.md"));
    const made = await say(review, APP, 2, { suggestion: "const two = 20;" });
    await review.read();
    await review.turns(edit(APP, "= 20", "= 2"));
    expect(await made.now()).toMatchObject({ status: "delivered", open: true });

    expect(await review.rewind(await review.writeId("a.md"))).toContain("It is already applied");
    await review.turns(write("b.md"));
    await review.turns(write("c.md"));
    expect(await review.rewind(await review.writeId("c.md"))).not.toContain("It is already applied");

    const { branch = "" } = await review.end();
    expect(review.repository.read(branch, APP)).toContain("const two = 20;");
    expect(review.repository.changedFiles("main", branch)).toEqual(["b.md", APP]);
  });

  it("is refused on masked or removed lines, as a question, and when it changes nothing", async () => {
    const review = await startReview({ files: { "a.ts": `const key = "${fakeToken()}";\nb\nc\n` } });
    await review.turns(edit("a.ts", "c\n", ""));
    const removed = { writeId: await review.writeId("a.ts"), side: "old" };
    const codeOf = async (line: number, fields: object) =>
      (await say(review, "a.ts", line, { suggestion: "x", ...fields })).code;

    expect([
      await codeOf(1, { endLine: 2 }),
      await codeOf(3, removed),
      await codeOf(2, { kind: "question" }),
      await codeOf(2, { suggestion: "b\r\n" }),
      await codeOf(2, { suggestion: "\0" }),
    ]).toEqual([
      "suggestion.on_masked",
      "suggestion.on_removed",
      "suggestion.as_question",
      "suggestion.unchanged",
      "edit.nul_character",
    ]);
    const lines = (line: number) =>
      review.api.send("GET", `/runs/${review.id()}/lines?path=a.ts&line=${line}`);
    expect([(await lines(1)).body.code, (await lines(2)).body]).toEqual([
      "suggestion.on_masked",
      { lines: ["b"] },
    ]);
  });
});

describe("a comment on a file that the run has not changed", () => {
  it("closes on evidence like any other, also as a note on an ended run", async () => {
    const review = await startReview();
    const live = await say(review, APP, 2, { endLine: 3 });
    expect(await review.read()).toContain(
      "src/app.ts, lines 2 to 3 of the file as it is now]\n> const two = 2;",
    );
    await review.turns(edit(APP, "const one = 1;\n", ""), edit(APP, "= 3", "= 30"));
    const asFound = await say(review, APP, 2, { side: "old", kind: "question" });
    expect(await asFound.now()).toMatchObject({ lineText: "const two = 2;", place: { line: 1 } });
    await review.end();
    const note = await say(review, "README.md", 3);

    await review.goOn();
    await review.turns(edit("README.md", "Makes", "Sells"));

    expect([await live.now(), await note.now()]).toMatchObject([
      { status: "addressed" },
      { status: "addressed" },
    ]);
  });

  it("tells a hidden file from an absent one in no way, and needs a line that is there", async () => {
    const review = await startReview({
      files: { ".env": "A=1\n", "src/a.ts": "a\n", link: { link: ".env" } },
    });

    for (const path of [".env", "./.env", "src/../.env", ".ENV", "absent.md", "src", "/etc/hostname"])
      expect((await say(review, path, 1)).code, path).toBe("comment.no_such_file");
    expect(await (await say(review, "link", 1)).now()).toMatchObject({ lineText: ".env" });
    expect((await say(review, "src/a.ts", 2)).code).toBe("comment.no_line");
    expect((await say(review, "", 1, { path: undefined })).code).toBe("comment.no_file_named");
  });
});
