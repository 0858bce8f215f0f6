import { expect, test } from "vitest";
import { stateAfter } from "../../../test/support/run-state.ts";
import { openWorkspace } from "../../../test/support/workspace.ts";
import { seenNow } from "./seen.ts";
import { lossesIn } from "./slips.ts";

const LINES = Array.from({ length: 30 }, (_, index) => `line ${index}\n`);
const opened = (commit: string) => ({ type: "workspace_opened", commit });

async function afterReading() {
  const workspace = await openWorkspace({ f: LINES.join("") });
  const change = await workspace.prepareWrite("f", LINES.slice(1).join(""));
  const page = await workspace.read("f");
  const refusals = async (state, seen?) => {
    const conversation = { results: [{ seq: 5, tool: "read_file", text: page.text, seen }] };
    const slips = await lossesIn(change, { conversation, state, call: { reply: 6, index: 0 } });
    return slips.map(({ said }) => said.code);
  };
  return { page, refusals };
}

test("what was read is forgotten when the run has to start from another commit", async () => {
  const { page, refusals } = await afterReading();
  const state = stateAfter("Task", opened("first"));
  const seen = seenNow(state, "f", page.lines);

  expect(await refusals(state, seen)).toEqual([]);
  expect(await refusals(stateAfter("Task", opened("first"), opened("second")), seen)).toEqual([
    "write.drops_unread",
  ]);
});

test("a read that was stored with its text alone, as format 1 did, still counts", async () => {
  const { refusals } = await afterReading();

  expect(await refusals(stateAfter("Task", opened("first")))).toEqual([]);
});
