import { Worker } from "node:worker_threads";
import { expect, onTestFinished, test, vi } from "vitest";
import { fakeToken, openGuard } from "../../../test/support/guard.ts";
import { openWorkspace } from "../../../test/support/workspace.ts";
import { diffContents, renderDiff } from "../diff.ts";
import { compute } from "./compute.ts";

const LONG = Array.from({ length: 30_000 }, (_, n) => `line ${n}\n`).join("");

/** The names of the jobs sent to a thread since the last look. */
function watchThread() {
  const spy = vi.spyOn(Worker.prototype, "postMessage");
  onTestFinished(() => spy.mockRestore());
  return () => spy.mock.calls.splice(0).map(([order]) => order.name);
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
  expect(await compute("diffAsJson", ...sides, { full: true })).toBe(
    JSON.stringify(renderDiff(...sides, { full: true })),
  );
  expect((await workspace.read("long", { offset: 30_000 })).text).toBe("30000|line 29999");
  await expect(workspace.edited("long", "absent", "")).rejects.toMatchObject({
    name: "Problem",
    kind: "invalid",
    message: expect.stringContaining("The old text is not in long"),
  });
  expect(sent()).toEqual(["replaceText", "diffContents", "diffAsJson", "showFile", "editText"]);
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
  expect(String(await compute("maskContent", Buffer.from(start + LONG)))).toBe(`old [secret]\n${LONG}`);
});

test("a thread that dies fails the job in hand, and none of those behind it", async () => {
  const sent = vi.spyOn(Worker.prototype, "postMessage");
  onTestFinished(() => sent.mockRestore());
  sent.mockImplementationOnce(() => {});
  sent.mockImplementationOnce(function () {
    queueMicrotask(() => this.emit("error", new Error("Out of memory")));
  });
  const mask = () => compute("maskContent", Buffer.from(LONG)).then(String, ({ message }) => message);
  expect(await Promise.all([mask(), mask()])).toEqual(["Out of memory", LONG]);
});
