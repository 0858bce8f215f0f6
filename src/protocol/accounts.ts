import { z } from "zod";
import { Coded } from "./coded.ts";
import { LIMITS } from "./limits.ts";
import { say } from "./messages.ts";
import { Name, otherwise } from "./text.ts";

export const UserInput = z.object({
  name: Name.refine((name) => !/[<>]/.test(name), otherwise(say("input.angle_brackets"))),
  /** Credited in the commits of the runs that this person starts. */
  email: z.email({ pattern: /^[^\s\p{Cc}<>@]+@[^\s\p{Cc}<>@]+$/u }).max(254),
});
export type UserInput = z.infer<typeof UserInput>;

export const User = UserInput.extend({ id: z.string(), isAdmin: z.boolean() });
export type User = z.infer<typeof User>;

export const Me = User.extend({ hasPassword: z.boolean() });
export type Me = z.infer<typeof Me>;

/** Who did something, under the name they had then. */
export const Person = z.object({ id: z.string(), name: z.string() });
export type Person = z.infer<typeof Person>;

export function personOf({ id, name }: User): Person {
  return { id, name };
}

export const AccountInput = UserInput.extend({ isAdmin: z.boolean().default(false) });
export type AccountInput = z.infer<typeof AccountInput>;

/** A person as an admin sees them. */
export const Account = Me.extend({
  createdAt: z.string(),
  status: z.enum(["invited", "active"]),
  usesOidc: z.boolean(),
});
export type Account = z.infer<typeof Account>;

/** `usesOidc: false` frees the account from the identity that single sign-on bound it to. */
export const AccountChange = AccountInput.extend({ usesOidc: z.boolean() });
export type AccountChange = z.infer<typeof AccountChange>;

/** An invitation or a reset: it works once, and sets the person's password. */
export const PasswordLink = z.object({
  url: z.string(),
  expiresAt: z.string(),
  isLoopback: z.boolean(),
  warning: z.string().optional(),
  ...Coded.shape,
});
export type PasswordLink = z.infer<typeof PasswordLink>;

export const Invitation = Account.extend({ link: PasswordLink });
export type Invitation = z.infer<typeof Invitation>;

export const LoginLink = z.object({ url: z.string() });
export type LoginLink = z.infer<typeof LoginLink>;

export const PasswordLinkHolder = UserInput.extend({ isInvitation: z.boolean() });
export type PasswordLinkHolder = z.infer<typeof PasswordLinkHolder>;

const Secret = z.string().max(1_024);
const NewPassword = Secret.min(LIMITS.passwordMinChars);

export const SignInInput = z.object({
  email: z.string().trim().pipe(UserInput.shape.email),
  password: Secret,
});
export type SignInInput = z.infer<typeof SignInInput>;

export const PasswordLinkToken = z.object({ token: Secret });

export const PasswordLinkUse = PasswordLinkToken.extend({
  password: NewPassword,
  name: UserInput.shape.name.optional(),
});
export type PasswordLinkUse = z.infer<typeof PasswordLinkUse>;

export const PasswordChange = z.object({ current: Secret.optional(), password: NewPassword });
export type PasswordChange = z.infer<typeof PasswordChange>;

export const SignInMethods = z.object({ oidc: z.object({ name: z.string() }).optional() });
export type SignInMethods = z.infer<typeof SignInMethods>;

/** Why a sign-in by link or single sign-on failed. The page gets it as `?login=CODE`. */
export type SignInFailure = "expired" | "sso_failed" | "sso_not_invited" | "sso_unverified";

/** `write` includes `read`. Each of the last two includes `write`, and not the other. */
export const TokenScope = z.enum(["read", "write", "admin", "people"]);
export type TokenScope = z.infer<typeof TokenScope>;

export function scopesOf({ isAdmin }: User): readonly TokenScope[] {
  return isAdmin ? TokenScope.options : ["read", "write"];
}

export const ApiTokenInput = z.object({
  name: Name,
  scope: TokenScope.default("write"),
  expiresInDays: z.int().min(1).max(LIMITS.tokenDays).default(90),
});
export type ApiTokenInput = z.infer<typeof ApiTokenInput>;

export const ApiToken = z.object({
  name: Name,
  scope: TokenScope,
  expiresAt: z.string(),
  id: z.string(),
  createdAt: z.string(),
  lastUsedAt: z.string().optional(),
});
export type ApiToken = z.infer<typeof ApiToken>;
