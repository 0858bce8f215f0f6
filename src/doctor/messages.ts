import { catalogue } from "../protocol/message.ts";

export const sayToOperator = catalogue({
  "doctor.error": "{detail}",
  "doctor.no_answer": "No answer in {seconds} s. {fix} --timeout waits longer.",
  "doctor.sqlite_missing":
    "SQLite's binary is missing, as happens when npm skips install scripts. This downloads it, or else compiles it with g++, make and Python 3:\n\n  npm run install --prefix {folder}",
  "doctor.sqlite_misbuilt":
    "SQLite's binary was not built for this machine and Node {node}. This downloads it, or else compiles it with g++, make and Python 3:\n\n  npm run install --prefix {folder}",
  "doctor.not_a_folder": "{path} is not a folder. Move it, or choose another folder with --data-dir.",
  "doctor.not_writable":
    "You cannot write to {path}. Run this as the server's user, or choose another folder with --data-dir.",
  "doctor.folder_to_be_made": "{dataDir} will be made when the server first starts.",
  "doctor.folder_open": "{dataDir} is open to other users of this machine. Close it with `chmod 700`.",
  "doctor.folder_fine": "{dataDir}",
  "doctor.space_free": "{gigabytes} GB free",
  "doctor.space_low":
    "Only {megabytes} MB is free for the data folder. Free some space, or set RIDEALONG_KEEP_CONTENTS_DAYS so that old runs shrink.",
  "doctor.agent_needs_sandbox": "It runs only in a sandbox, and this machine has none. See Sandbox, above.",
  "doctor.agent_found": "It runs with {program}. Test it on the page, under Agents.",
  "doctor.agent_not_installed":
    "It is not installed on this machine, so its first run here waits for npm. Opening Agents on the page installs it now.",
  "doctor.no_base_branch":
    "It has no branch named {baseBranch}. Push it, or give the project another base branch, such as {defaultBranch}.",
  "doctor.may_open_pull_requests": "Runs may read, push and open pull requests.",
  "doctor.may_push": "Runs may read and push.",
  "doctor.key_to_be_used": "The first start will use {source}.",
  "doctor.key_unreadable": "You cannot read {file}. Run this as the server's user.",
  "doctor.key_missing":
    "There is no {file}, and RIDEALONG_SECRET_KEY is not set. Put back the key that the server first started with; nothing else opens the data.",
  "doctor.key_wrong":
    "The data was not encrypted with the key in {source}. Put back the key that the server first started with; nothing else opens the data.",
  "doctor.key_open": "{file} is open to other users. Close it with `chmod 600`.",
  "doctor.key_fits": "{source} opens the data.",
  "doctor.check_proxy":
    "Check that the server is running, the proxy in front of it, and RIDEALONG_PUBLIC_URL.",
  "doctor.url_needed":
    "Not set, so links work only on this machine. Set RIDEALONG_PUBLIC_URL to the address that people open.",
  "doctor.url_not_set": "Not set, so links work only on this machine. For a team, set RIDEALONG_PUBLIC_URL.",
  "doctor.plain_http":
    "{publicUrl} is plain HTTP, so passwords cross the network in the clear. Put an HTTPS proxy in front.",
  "doctor.proxies_not_set":
    "{publicUrl} has a proxy in front, so one person's wrong passwords slow everyone's sign-in. Set RIDEALONG_PROXIES to the number of proxies.",
  "doctor.url_answers": "{url} answers.",
  "doctor.url_not_ready": "{url}/healthz gives status {status}, and not a ready Ridealong's reply. {fix}",
  "doctor.url_unreachable": "{url} cannot be reached from here ({reason}). {fix}",
  "doctor.no_database_yet": "SQLite. There is none yet; the first start makes it.",
  "doctor.to_be_upgraded": "{database} The next start upgrades it.",
  "doctor.to_be_set_up": "{database} The next start sets it up.",
  "doctor.sqlite_intact": "SQLite, intact.",
  "doctor.sqlite_unverified": "SQLite, too large to verify here (a backup does).",
  "doctor.sqlite_unreadable": "{path} cannot be read ({detail}). {fix}",
  "doctor.run_as_server": "Run this as the server's user.",
  "doctor.restore_backup": "It is damaged: make a new data folder from a backup, with `ridealong restore`.",
  "doctor.check_disk": "Check the disk, and that no other program has locked the file, then try again.",
  "doctor.postgres": "PostgreSQL.",
  "doctor.database_unreadable":
    "The database cannot be read: {detail}. Give Ridealong a database of its own, which its user owns.",
  "doctor.may_not_create_tables":
    "The user in RIDEALONG_DATABASE_URL may not create tables there. Make it the database's owner, with ALTER DATABASE … OWNER TO.",
  "doctor.no_parsers":
    "The parsers do not load, so rules on imports and names cannot be checked. Install Ridealong again on this machine, without --omit=optional.",
  "doctor.no_ripgrep":
    "ripgrep is missing, so agents cannot search. Install Ridealong again, without --omit=optional.",
  "doctor.installed": "Its native parts load.",
  "doctor.check_provider": "Check the provider's base URL, and HTTPS_PROXY if you need a proxy.",
  "doctor.lists_models": "It answers, and lists its models.",
  "doctor.lists_no_models":
    "Its model answers, but it lists none, so type a model's id in each profile. Asked for the list: {detail}",
  "doctor.model_offered": "{model} is offered.",
  "doctor.model_not_listed":
    "Its provider does not list {model}. Correct the profile, or try the model with --test-models.",
  "doctor.model_calls_tools": "{model} calls tools.",
  "doctor.git_too_old":
    "Git {version} cannot take its settings from the environment. Install git 2.38 or newer.",
  "doctor.git_old":
    "Git {version} cannot be held to a public address, which matters once people other than admins link repositories. Install git 2.38 or newer.",
  "doctor.version": "{version}",
  "doctor.sandbox_starts": "bubblewrap starts, so checks can run.",
  "doctor.no_sandbox": "{reason}",
  "doctor.git_cannot_merge": "Git {version} cannot update a branch from its base. Install git 2.38 or newer.",
  "doctor.check_git": "Check the git on PATH.",
  "doctor.waits_for_settings": "Not tried until the settings are right.",
  "doctor.waits_for_installation": "Not tried until the installation is mended.",
  "doctor.waits_for_database": "Not tried until the database can be read.",
  "doctor.waits_for_key": "Not tried until the key opens the data.",
  "doctor.waits_for_first_start": "Not tried until the server has started.",
  "doctor.settings_valid": "The RIDEALONG_ variables here are valid.",
  "doctor.check_postgres": "Check that PostgreSQL is running, and RIDEALONG_DATABASE_URL.",
  "doctor.check_repository": "Check the repository's address, and HTTPS_PROXY if you need a proxy.",
  "doctor.no_provider": "There is none, so no task can run. Add a model on the page.",
  "doctor.no_repository": "No project has one yet.",
  "doctor.connector_not_tried": "Not tried here. On the page, open it under Connectors and choose Test.",
});
