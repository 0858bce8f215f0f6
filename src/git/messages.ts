import { catalogue } from "../protocol/message.ts";

export const say = catalogue({
  "git.address.forms":
    "Use an https:// or ssh:// address, git@host:owner/name.git, or an absolute path on the server.",
  "git.address.control_character": "The repository address holds a control character. {forms}",
  "git.address.transport": "The repository address names a transport that is not supported. {forms}",
  "git.address.unknown_form": "The repository address is neither a URL nor an absolute path. {forms}",
  "git.address.invalid_url": "The repository address is not a valid URL. {forms}",
  "git.address.no_host": "The repository address has no valid user and host. {forms}",
  "git.address.query": "The repository address has a part after ? or #. Remove that part.",
  "git.address.not_local":
    "The repository address is not a path on the server. Write it as file:///path/to/repository.",
  "git.address.secret":
    "The repository address holds a user name, password or token. Remove it, and give the token separately.",
  "git.invalid_branch":
    '"{name}" is not a valid branch name. Use letters, digits, "-", "_" and "/", as in "docs/setup".',
  "git.no_such_branch":
    "The repository has no branch named {branch}. Push it, or choose another base branch, such as {defaultBranch}.",
  "git.invalid_commit": '"{id}" is not a full commit id.',
  "git.empty_repository": "{url} is empty. Push a first commit to it, then try again.",
  "git.not_started": "Git could not be started ({cause}). Install git and put it on the server's PATH.",
  "git.too_slow":
    "git {command} did not finish in {seconds} seconds. Check the connection to the repository, then try again.",
  "git.too_old_to_merge": "Updating a branch needs git 2.38 or newer. Install that on the server.",
  "git.disk_full": "The server's disk is full. Free some space, then try again.",
  "git.cache_lost":
    "The server's copy of the repository lacks this commit or cannot be read. Try again, which fetches it anew.",
  "history.slow_fetch":
    "The repository's history did not arrive in {seconds} seconds. It may be too large, or the connection too slow.",
  "history.slow_read":
    "Reading the history took over {seconds} seconds. It may be too large, or the server too busy.",
  "history.commit_gone": "The repository no longer has commit {commit}, so its history cannot be read.",
  "history.no_such_commit": 'This run\'s history has no commit that "{id}" alone names.',
  "git.not_writable": "{path} is not writable. Give the user who runs the server write access to it.",
  "git.not_stored":
    'Git would not store "{path}" as the run left it, so nothing was committed. Continue the run and have that path renamed.',
  "git.read_failed": "Could not read {url}. {cause} Git said: {output}",
  "git.push_failed": "Could not push to {url}. {cause} Git said: {output}",
  "git.cause.workflow_scope":
    "The change touches .github/workflows. Give the token the `workflow` scope (Workflows: write, for an app or a fine-grained token).",
  "git.cause.parent_gone":
    "The commit that the work builds on is no longer in the repository. Publish on the branch's tip.",
  "git.cause.object_format":
    "The repository names its objects with SHA-256, and Ridealong works only with SHA-1, git's default. Link a SHA-1 copy of it.",
  "git.cause.partial_clone":
    "It is a partial clone, which lacks some files. Link the repository that it was cloned from, or a clone made without --filter.",
  "git.cause.rejected":
    "The repository refused the push. Meet or change the rule that it names, then try again.",
  "git.cause.host_key":
    "The host's SSH key is not trusted. Add it to ~/.ssh/known_hosts of the user who runs the server.",
  "git.cause.ssh_key":
    "The SSH key was refused. Give the key of the user who runs the server access to the repository.",
  "git.cause.token":
    "The token is missing, wrong, expired or lacks access. Set a token that can read and write it.",
  "git.cause.certificate":
    "Its certificate is not trusted. For a private authority, set NODE_EXTRA_CA_CERTS on the server.",
  "git.cause.no_repository":
    "There is no git repository there, or it is hidden from this account. Check the address and access.",
  "git.cause.unreachable":
    "Check the address, and that the server can reach it (HTTPS_PROXY, if it needs a proxy).",
});
