import { z } from "zod";

/** Each role may do all that the ones before it may. */
export const Role = z.enum(["viewer", "editor", "owner"]);
export type Role = z.infer<typeof Role>;
