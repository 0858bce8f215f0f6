import { z } from "zod";
import type { Param } from "./message.ts";

/** The schema of a message's code and values. It is apart from the rest, which the page loads without zod. */
export const Coded = z.object({
  code: z.string().optional(),
  params: z.record(z.string(), z.unknown() as z.ZodType<Param>).optional(),
});
export type Coded = z.infer<typeof Coded>;

/** With its English. */
export const Worded = Coded.extend({ text: z.string() });
