import { defineJobs } from "../threads/pool.ts";
import { maskedCall } from "./masked-call.ts";

export const { compute, perform } = defineJobs("drivers", { maskedCall });
