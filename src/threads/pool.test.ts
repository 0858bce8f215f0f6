import { Tinypool } from "tinypool";
import { expect, onTestFinished, test, vi } from "vitest";
import { fakeToken, openGuard } from "../../test/support/guard.ts";
import { openWorkspace } from "../../test/support/workspace.ts";
import { compute as computeForDrivers } from "../drivers/jobs.ts";
import { compute as computeForGuard } from "../guard/jobs.ts";
import { diffContents, renderDiff } from "../workspace/diff.ts";
import { compute } from "../workspace/jobs.ts";

const LONG = Array.from({ length: 30_000 }, (_, n) => `line ${n}\n`).join("");

/** The names of the jobs sent to a thread since the last look. */
function watchThread() {
  const spy = vi.spyOn(Tinypool.prototype, "run");
  onTestFinished(() => spy.mockRestore());
  return () => spy.mock.calls.splice(0).map(([task]) => task.name);
}

test("work on a large file is done on a thread, with the same results and refusals", async () => {
  const workspace = await openWorkspace({ long: LONG.replaceAll("\n", "\r\n"), short: "a\n" });
  const sent = watchThread();
  await workspace.write("short", "b\n");
  await workspace.read("short");
  expect(sent()).toEqual([]);

  const rewritten = LONG.replaceAll("7\n", "seven\n");
  const { before, after, hunks } = await workspace.prepareWrite("long", rewritten);
  const sides = [before?.bytes ?? null, after?.bytes ?? null] as const;
  expect(after?.bytes.equals(Buffer.from(rewritten.replaceAll("\n", "\r\n")))).toBe(true);
  expect(hunks).toEqual(diffContents(...sides).hunks);
  expect(String(await compute("diffAsJson", ...sides, { full: true }))).toBe(
    JSON.stringify(renderDiff(...sides, { full: true })),
  );
  expect((await workspace.read("long", { offset: 30_000 })).text).toBe("30000|line 29999");
  await expect(workspace.edited("long", "absent", "")).rejects.toMatchObject({
    name: "Problem",
    kind: "invalid",
    said: { code: "edit.old_text_missing", params: { path: "long" } },
    message: expect.stringMatching(/^The old text is not in long.* Read the file again/),
  });
  expect(sent()).toEqual(["replaceText", "diffContents", "diffAsJson", "showFile", "editText"]);
});

test("a huge call is masked on a thread", async () => {
  const sent = watchThread();
  const write = (secret: string) => JSON.stringify({ path: "long", content: `${LONG}${secret}\n` });
  const tool = { name: "write_file", isOwn: true };
  const json = await computeForDrivers("maskedCall", tool, write(fakeToken()), "Saw hunter22.", ["hunter22"]);
  expect(JSON.parse(String(json))).toEqual({
    tool: tool.name,
    arguments: write("[secret]"),
    result: "Saw [secret].",
  });
  expect(sent()).toEqual(["maskedCall"]);
});

test("the Guard finds in a large file what it finds in a small one, in the same order", async () => {
  const start = `old ${fakeToken("old")}\n`;
  const guard = await openGuard(
    [
      { name: "Warned", type: "pattern", action: "warn", forbid: ["legacy"] },
      { name: "Secrets", type: "secrets" },
      { name: "Protected", type: "protected_path", files: ["*.txt"] },
      { name: "Required", type: "pattern", require: ["^old"] },
    ],
    { "small.txt": start, "large.txt": start + LONG },
  );
  const sent = watchThread();
  const edit = async (path: string) =>
    (await guard.edit(path, "old ", `legacy\n${fakeToken("new")}\n`)).map(({ rule, line }) => [rule, line]);
  const small = await edit("small.txt");
  expect(small).toEqual([
    ["Secrets", 2],
    ["Protected", undefined],
    ["Required", undefined],
    ["Warned", 1],
  ]);
  expect(sent()).toEqual([]);
  expect(await edit("large.txt")).toEqual(small);
  expect(sent()).toContain("findingsInText");
  expect(String(await computeForGuard("maskContent", Buffer.from(start + LONG)))).toBe(
    `old [secret]\n${LONG}`,
  );
});

test.each([
  ["dies", (thread) => thread.emit("error", new Error("Out of memory")), "Out of memory"],
  ["takes too long", (_, clock) => clock.abort(), expect.stringContaining("took over 60 seconds")],
])("a thread that %s fails the job in hand, and none of those behind it", async (_, fail, failure) => {
  const mask = () => computeForGuard("maskContent", Buffer.from(LONG)).then(String, ({ message }) => message);
  await mask();
  const clock = new AbortController();
  const { run } = Tinypool.prototype;
  onTestFinished(() => void vi.restoreAllMocks());
  vi.spyOn(AbortSignal, "timeout").mockReturnValueOnce(clock.signal);
  vi.spyOn(Tinypool.prototype, "run").mockImplementationOnce(function (...args) {
    const running = run.apply(this, args);
    fail(this.threads[0], clock);
    return running;
  });
  expect(await Promise.all([mask(), mask()])).toEqual([failure, LONG]);
});
