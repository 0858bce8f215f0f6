import { catalogue } from "../protocol/message.ts";

export const say = catalogue({
  "forge.address.no_owner":
    "The repository address does not end in owner/name. Use the address that you would give to git clone.",
  "forge.address.invalid_api":
    "The API address must be an http(s) address with no user, password or query. Correct it, or leave it empty.",
  "forge.address.no_host":
    "The repository address names no host, so the forge's API cannot be found. Give the API address, or choose plain git.",
  "forge.address.not_bitbucket_cloud":
    "{host} is not Bitbucket Cloud. Give the API address, or choose plain git for Bitbucket Data Center.",
  "forge.token_malformed": "The token holds a space or a character that no token has. Copy it again.",
  "forge.token_missing": "{forge} needs a token for {path}. Add one in the project's settings, with {needs}.",
  "forge.token_refused":
    "{forge} rejected the token, which is wrong or has expired. Replace it in the project's settings with one that has {needs}.{said}",
  "forge.token_too_weak": "{forge} does not let the token do this in {path}. The token needs {needs}.{said}",
  "forge.token_read_only":
    "The token cannot push to {path}. Give its user write access, and check that the repository is not archived.",
  "forge.needs.github":
    "read and write access to Contents and Pull requests, or the repo scope for a classic token",
  "forge.needs.github_checks":
    "read access to Actions and Commit statuses, or the repo scope for a classic token",
  "forge.needs.gitlab": "the api scope and the Developer role",
  "forge.needs.bitbucket":
    "read and write scopes for repositories and pull requests (an API token is given as email:token)",
  "forge.needs.gitea": "the write:repository and write:issue scopes",
  "forge.needs.administrator": "a user who administers the repository, to see who has write access",
  "forge.needs.github_issues": "read and write access to Issues, or the repo scope for a classic token",
  "forge.needs.bitbucket_pipelines": "the read scope for pipelines",
  "forge.needs.gitea_actions": "a user who owns the repository, to list its Actions",
  "forge.no_issues": "{forge} has no issues. Put the issue's text in the task instead.",
  "forge.issue.not_a_reference":
    "That is not an issue. Give its number, such as 12, or the address of its page.",
  "forge.issue.elsewhere":
    "That issue is in another repository, and this project works on {path}. Choose that repository's project, or put the issue's text in the task.",
  "forge.issue.other_kind":
    "#{number} is a pull request, not an issue. Give it as the pull request to start from.",
  "forge.issue.not_found":
    "{forge} has no issue #{number} in {path}. Check the number, that issues are turned on there, and that the token may read them.",
  "forge.pull_request.not_a_reference":
    "That is not a pull request. Give its number, such as 12, or the address of its page.",
  "forge.pull_request.elsewhere":
    "That pull request is in another repository, and this project works on {path}. Choose that repository's project.",
  "forge.pull_request.other_kind":
    "#{number} is an issue, not a pull request. Give it as the issue to start from.",
  "forge.pull_request.not_found":
    "{forge} has no pull request #{number} in {path}. Check the number. If it is an issue's, give it as the issue to start from.",
  "forge.down": "{forge} is not working at the moment (HTTP {status}). Try again later.{said}",
  "forge.not_found":
    "{forge} did not find {path}, or its branch or pull request, at {apiUrl}. A private repository looks the same to a token that cannot see it, so check both the address and the token's access.{said}",
  "forge.not_found_fine_grained":
    "GitHub did not find {path}, or its branch or pull request. A fine-grained token reaches only the chosen repositories of one owner, and none where its user is an outside collaborator. Check the address, or use a classic token.{said}",
  "forge.branch_not_seen":
    "{forge} does not see the branch {branch}, although it was pushed. Try again in a minute.",
  "forge.reply_too_large":
    "{apiUrl} answered with more than {megabytes} MB. Check that it is the address of {forge}'s API.",
  "forge.request_refused": "{forge} refused the request for {path} (HTTP {status}).{said}",
  "forge.said": " {forge} said: {detail}",
  "forge.pull_request_refused": "{forge} refused the pull request: {detail}",
  "forge.pull_requests_off":
    "Pull requests are turned off in {path}. Turn them on in its settings on {forge}, or choose plain git.",
  "forge.draft_refused":
    "{forge} would not change whether the pull request is a draft. Change it there by hand.{said}",
  "forge.rate_limited": "The token is over {forge}'s rate limit. Try again in {minutes} min.",
  "forge.too_many_pages":
    "{forge} has more than {pages} pages of open pull requests or comments in {path}. Close or delete some and try again.",
  "forge.unreachable":
    "{forge} cannot be reached at {apiUrl} ({cause}). Check the API address and the network, then try again.",
  "forge.no_answer": "no answer in {seconds} seconds",
  "forge.redirected":
    "{apiUrl} redirects to {origin}, and the token is not sent on. Set the API address to where {forge} itself answers.",
  "forge.not_the_api":
    "{apiUrl} does not answer like {forge}'s API. Check the API address and the kind of forge.",
  "forge.stopped": "The request was stopped before {forge} answered. Try again.",
});
