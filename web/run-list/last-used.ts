import { stored } from "../ui/storage.ts";

/** What this browser last started a run with, which the next one defaults to. */
export const lastProject = stored("localStorage", "project");
export const lastProfile = stored("localStorage", "profile");
