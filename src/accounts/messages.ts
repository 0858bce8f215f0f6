import { catalogue } from "../protocol/message.ts";

export const say = catalogue({
  "account.no_longer_admin": "You are no longer an admin. Ask one to make this change.",
  "account.oidc_not_settable": "usesOidc: becomes true only when the person signs in with single sign-on.",
  "account.only_admin":
    "{name} is the only admin who can sign in. Make someone else an admin, and have them sign in first.",
  "account.not_confirmed":
    "Single sign-on no longer confirms this account. Sign in with it again, and your tokens and password will work again too.",
  "token.scope_for_admins": "Only an admin's token can have the {scope} scope. Choose read or write.",
  "account.email_taken":
    "{name} already has the email {email}. Use another, or make them a new password link.",
  "password.server_busy": "The server is busy checking passwords. Try again in a few seconds.",
  "member.no_account":
    "Nobody has an account as {person}. Check the spelling, or ask an admin to invite them.",
  "member.already": "{name} is already a member. Change their role instead.",
  "link.expired": "This link has expired, or was used or replaced. Ask an admin for a new one.",
  "link.loopback":
    "This link points at {host}, so it opens only on the server's own machine. Set RIDEALONG_PUBLIC_URL to an address that your team can reach, restart Ridealong, and make a new link.",
});
