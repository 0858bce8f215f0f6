import { defineJobs } from "../threads/pool.ts";
import { findingsInText } from "./inspect-change.ts";
import { maskContent, valuesInContent, valuesInJson } from "./secrets.ts";

export const { compute, perform } = defineJobs("guard", {
  findingsInText,
  maskContent,
  valuesInContent,
  valuesInJson,
});
