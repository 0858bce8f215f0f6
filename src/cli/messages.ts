import { catalogue } from "../protocol/message.ts";

export const sayToOperator = catalogue({
  "cli.token_malformed": "RIDEALONG_TOKEN holds characters that no token has. Copy it again.",
  "cli.url_malformed":
    "RIDEALONG_URL must be an address such as https://ridealong.example.com, with no user or password.",
  "cli.token_missing":
    "RIDEALONG_URL is set, but RIDEALONG_TOKEN is not. Create an API token on the page, under Account.",
  "cli.not_json": "What answers at {url} is not Ridealong. Check RIDEALONG_URL.",
  "cli.not_ridealong":
    "What answers at {url} is not Ridealong: it gave status {status}. Check RIDEALONG_URL.",
  "cli.proxy_answered": "It answers {status}. Check that it is running.",
  "cli.unavailable": "Cannot reach the server at {url}. {why}",
  "cli.no_local_server":
    "No server is running on the data folder {dataDir}. Start one with `ridealong serve`, or set RIDEALONG_URL and RIDEALONG_TOKEN.",
  "cli.no_server":
    "No server is running at {url}. Start one with `ridealong serve`, or set RIDEALONG_URL and RIDEALONG_TOKEN.",
  "cli.unreachable":
    "Cannot reach the server at {url}: {reason}. Check that it is running, and RIDEALONG_URL if you set it.",
  "cli.server_complained": "The server did not start. It said:\n{logged}",
  "cli.server_silent": "The server did not start. See its log, {logPath}.",
  "cli.data_folder_unwritable": "Cannot write to the data folder: {why}. Choose another with --data-dir.",

  "cli.bad_port": "A port is a whole number from 0 to 65535.",
  "cli.bad_count": "Give a whole number, from 1.",
  "cli.bad_place": "Give a path and a line, such as src/app.ts:42, or a range, such as src/app.ts:42-45.",
  "cli.not_a_task": '"{word}" is not a task. Did you mean `ridealong runs {word}`?',
  "cli.task_unquoted": "put the task in quotes, so that it is one argument",
  "cli.task_missing": "give a task, --issue or --pr",
  "cli.needs_origin":
    "Issues and pull requests are on the forge, and no project is linked to this repository's origin. Link it with --origin, or name a project with --project.",
  "cli.unpushed_branch_left":
    "{branch} has commits that origin lacks, so the run starts from the project's base branch. To start from {branch}, push it first.",
  "cli.task_empty": "The task is empty. Say what the agent should do.",
  "cli.answer_or_option": "give either an answer or --option",
  "cli.no_such_run": 'No run\'s id begins with "{given}". See `ridealong runs list`.',
  "cli.several_runs": 'More than one run\'s id begins with "{given}". Give more of it.',
  "cli.no_such_project": 'There is no project "{given}". The projects are: {choices}.',
  "cli.several_projects": 'More than one project is named "{given}". Give an id: {choices}.',
  "cli.no_such_profile": 'There is no profile "{given}". The profiles are: {choices}.',
  "cli.several_profiles": 'More than one profile is named "{given}". Give an id: {choices}.',
  "cli.no_choices": "none yet",
  "cli.no_such_person": 'Nobody has the email "{email}". See `ridealong users list`.',

  "rules.file_unreadable": "Cannot read {file}: {said}. Check the path.",
  "cli.no_question": "This run has no open question. To tell the agent something, steer it.",
  "cli.another_question": "The run now asks another question, so nothing was answered. See it with `{view}`.",
  "cli.no_such_option": "The question has no option {option}. Choose one that it has, or answer in words.",
  "cli.no_plan": "This run has proposed no plan, so there is none to review.",
  "cli.no_held_write": "This run holds no write, so there is nothing to decide.",
  "cli.another_write": "The run now holds another write, so nothing was decided. See it with `{view}`.",
  "cli.no_old_side": "This run created {path}, so it has no old side. Leave out --old.",

  "cli.git_missing": "Git is not installed, or not on PATH. Install it.",
  "cli.git_failed": "Git cannot read this folder: {complaint}",
  "cli.no_repository":
    "This folder is not in a git repository. Go to one, or make one with `git init` and a first commit.",
  "cli.head_detached":
    "HEAD is detached, and a run starts from a branch. Make one with `git switch -c NAME`, or switch to one.",
  "cli.no_commit": "The branch {branch} has no commit yet, and a run starts from one. Commit first.",
  "cli.uncommitted_work":
    "The agent will not see your uncommitted work. It starts from the last commit on {branch}.",
  "cli.starts_from_base":
    "This folder is not on a branch of the project's repository, so the run starts from the project's base branch.",
  "cli.branch_may_differ":
    "The run starts from {branch} as the project's repository has it, which may differ from yours.",
  "cli.no_origin": "This repository has no remote named origin.",
  "cli.origin_behind":
    "Origin lacks your last commit on {branch}, so the run cannot use it. To use origin, push first.",
  "cli.origin_ahead": "Origin's {branch} is ahead of yours, and the run starts from there.",
  "cli.repository_unknown":
    "None of your projects has this repository. Ask an admin to add it, or choose with --project from: {choices}.",
  "cli.server_elsewhere":
    "The server is on another machine, so it cannot read this folder. Push the branch, then use --origin or --project.",
  "cli.folder_needs_admin":
    "Only an admin can add this folder as a project. Push the branch, and use origin.",
  "cli.origin_unusable": "Origin cannot be used. {why}",
  "cli.origin_not_github": "It is not on GitHub. Add it as a project on the page.",
  "cli.gh_signed_out":
    "gh is not installed, or not signed in to {host}. Run `gh auth login --hostname={host}`, or add the project on the page.",
  "cli.gh_no_token": "gh gave no token. Run `gh auth login --hostname={host}`.",
  "cli.token_lacks_right": "The token lacks a right that a run needs.",
  "cli.no_project": "There is no project yet. Add one on the page, or start a run with `ridealong run`.",
  "cli.which_project": "Name the project with --project. The projects are: {choices}.",
  "cli.model_needs_admin": "There is no model to run with. Ask an admin to add one.",
  "cli.no_model":
    "There is no model to run with. Set one of {variables} and try again, or add a model on the page, where `{signIn}` signs you in.",
  "cli.no_such_agent": 'There is no agent "{given}". Choose from: {choices}.',
  "cli.agent_needs_admin": "No such profile has the agent {name}, and only an admin can add one. Ask one.",
  "cli.agent_other_provider":
    "{agent} cannot speak to the provider of the profile {profile}. Leave out --profile, or name one whose provider is of one of these kinds: {kinds}.",
  "cli.review_needs_admin":
    "The profile {name} does not review plans, and only an admin can add one that does. Choose with --profile from those that do: {choices}.",

  "cli.on_postgres": "RIDEALONG_DATABASE_URL is set, so the data is in PostgreSQL. {advice}",
  "cli.use_pg_dump":
    'Back it up with pg_dump, and keep RIDEALONG_SECRET_KEY, which the dump does not hold:\n\n  pg_dump --format=custom --file=ridealong.dump "$RIDEALONG_DATABASE_URL"',
  "cli.use_pg_restore":
    'Restore a dump into an empty database with pg_restore:\n\n  pg_restore --no-owner --single-transaction --dbname="$RIDEALONG_DATABASE_URL" ridealong.dump',
  "cli.no_secret_key":
    "There is no secret.key in {dataDir}. Set RIDEALONG_SECRET_KEY as the server has it, or name its folder with --data-dir.",
  "cli.no_database_url":
    "Set RIDEALONG_DATABASE_URL to the database to copy into, such as postgres://user:password@host/ridealong.",
});
