import { z } from "zod";

/** Something that would notice if a provider, profile, agent, connector or project changed or went. */
export const Dependent = z.object({
  /** `feedback` is a project's feedback settings, under the project's id and name. */
  kind: z.enum(["run", "profile", "schedule", "feedback"]),
  id: z.string(),
  name: z.string(),
  projectId: z.string().optional(),
  /** Set on a run, which is listed only while it works, waits or is being published. */
  live: z.boolean().optional(),
});
export type Dependent = z.infer<typeof Dependent>;

/** A schedule and feedback settings outlive what they name, and say what they lack. */
export function preventsDeletion({ kind, live }: Dependent): boolean {
  return live === true || kind === "profile";
}
