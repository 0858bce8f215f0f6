import { z } from "zod";
import { Name } from "./text.ts";

export const UserInput = z.object({
  name: Name.regex(/^[^<>]*$/, "must not hold < or >, which git cannot store in a name"),
  /** Credited in the commits of the runs that this person starts. */
  email: z.email({ pattern: /^[^\s<>@]+@[^\s<>@]+$/ }).max(254),
});
export type UserInput = z.infer<typeof UserInput>;

export const User = UserInput.extend({ id: z.string(), isAdmin: z.boolean() });
export type User = z.infer<typeof User>;

/** Who did something, under the name they had then. */
export const Person = z.object({ id: z.string(), name: z.string() });
export type Person = z.infer<typeof Person>;

export const ApiTokenInput = z.object({ name: Name });

export const ApiToken = ApiTokenInput.extend({ id: z.string(), createdAt: z.string() });
export type ApiToken = z.infer<typeof ApiToken>;
