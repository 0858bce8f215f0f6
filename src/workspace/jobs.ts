import { defineJobs } from "../threads/pool.ts";
import { diffContents, renderDiff } from "./diff.ts";
import { editText, replaceText } from "./edit/rewrite.ts";
import { showFile } from "./page.ts";
import { unifiedDiff } from "./unified.ts";

export const { compute, perform } = defineJobs("workspace", {
  showFile,
  unifiedDiff,
  replaceText,
  editText,
  diffContents,
  /** As the bytes of JSON, since taking a long diff's lines from the thread would stall the server for up to a second. */
  diffAsJson: (...args: Parameters<typeof renderDiff>): Buffer<ArrayBuffer> =>
    Buffer.from(JSON.stringify(renderDiff(...args))),
});
