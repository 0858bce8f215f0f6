import { catalogue } from "../../protocol/message.ts";

export const say = catalogue({
  "github_app.not_github": "A GitHub App works only on GitHub. Choose GitHub as the forge, or give a token.",
  "github_app.with_token":
    "A repository has either a token or a GitHub App. Set the one that you do not want to null.",
  "github_app.not_a_key":
    "That is not the App's private key, or not all of it. Paste the whole of the .pem file that GitHub gave you under Private keys, and not a client secret or a fingerprint.",
  "github_app.key_locked":
    "The private key is locked with a passphrase. Paste the .pem file as GitHub gave it to you.",
  "github_app.unknown":
    "There is no GitHub App with the id {appId} at {apiUrl}. Copy the App ID from the App's settings.",
  "github_app.wrong_key":
    "GitHub does not take the private key as that of App {appId}. Check the App ID, or generate a new key in the App's settings and enter it here.",
  "github_app.clock":
    "GitHub refused the App's signature, because this server's clock is {#minutes} min off GitHub's. Set the clock right.",
  "github_app.not_installed":
    "The GitHub App is not installed on {path}, or there is no such repository. Check the address, and install the App at {url}.",
  "github_app.suspended":
    "The GitHub App is suspended on {path}. An owner can lift that in the installation's settings on GitHub.",
  "github_app.needs_write":
    "The GitHub App lacks write access in {path} to: {permissions}. Add it in the App's settings, and accept the change on its installation.",
  "github_app.too_weak":
    "GitHub does not let the App do this in {path}. Check its permissions ({permissions}), and accept any change on its installation.{said}",
  "github_app.token_refused": "GitHub rejected a token that it had just given the App. Try again.{said}",
});
