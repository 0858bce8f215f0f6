import { z } from "zod";
import { Person } from "../accounts.ts";
import { Role } from "../members.ts";

export const AuditAction = z.enum([
  "user.invited",
  "user.joined",
  "user.changed",
  "user.removed",
  "password_link.created",
  "login_link.created",
  "password.changed",
  "token.created",
  "token.revoked",
  "provider.created",
  "provider.changed",
  "provider.deleted",
  "profile.created",
  "profile.changed",
  "profile.deleted",
  "agent.created",
  "agent.changed",
  "agent.deleted",
  "connector.created",
  "connector.changed",
  "connector.deleted",
  "sample.started",
  "run.deleted",
  "project.created",
  "project.changed",
  "project.deleted",
  "member.added",
  "member.changed",
  "member.removed",
  "rules.changed",
  "checks.changed",
  "sandbox.changed",
  "architecture.changed",
  "feedback.changed",
  "memory.created",
  "memory.changed",
  "memory.deleted",
  "channel.created",
  "channel.changed",
  "channel.deleted",
  "schedule.created",
  "schedule.changed",
  "schedule.paused",
  "schedule.resumed",
  "schedule.deleted",
]);
export type AuditAction = z.infer<typeof AuditAction>;

/** Holds names, as they were at the time, and rights, but never a setting's value. */
export const AuditEntry = z.object({
  id: z.string(),
  at: z.string(),
  by: Person,
  action: AuditAction,
  /** The name of what was changed. What has no name of its own goes by its project's. */
  subject: z.string(),
  project: z.object({ id: z.string(), name: z.string() }).optional(),
  /** The settings that changed, such as `repository.token`. */
  fields: z.array(z.string()).optional(),
  /** The role that a member was given, or had when removed. */
  role: Role.optional(),
  /** Whether the person is now an admin, when `fields` holds `isAdmin`. */
  isAdmin: z.boolean().optional(),
});
export type AuditEntry = z.infer<typeof AuditEntry>;
