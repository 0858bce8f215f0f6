import { askHuman } from "./ask-human.ts";
import { deleteFile } from "./delete-file.ts";
import { editFile } from "./edit-file.ts";
import { listFiles } from "./list-files.ts";
import { moveFile } from "./move-file.ts";
import { proposePlan } from "./propose-plan.ts";
import { readFile } from "./read-file.ts";
import { reportOutcome } from "./report-outcome.ts";
import { searchFiles } from "./search-files.ts";
import type { Tool } from "./tool.ts";
import { updatePlan } from "./update-plan.ts";
import { writeFile } from "./write-file.ts";

/** Every run is offered all of them. A tool that may not run is refused, never hidden. */
export const TOOLS: readonly Tool[] = [
  readFile,
  listFiles,
  searchFiles,
  writeFile,
  editFile,
  deleteFile,
  moveFile,
  proposePlan,
  updatePlan,
  askHuman,
  reportOutcome,
];
