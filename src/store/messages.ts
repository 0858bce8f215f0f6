import { catalogue } from "../protocol/message.ts";

export const say = catalogue({
  "not_found.agent": 'There is no agent with the id "{id}". Check the id against the list of agents.',
  "not_found.channel": 'There is no channel with the id "{id}". Check the id against the list of channels.',
  "not_found.connector":
    'There is no connector with the id "{id}". Check the id against the list of connectors.',
  "not_found.member": 'There is no member with the id "{id}". Check the id against the list of members.',
  "not_found.profile": 'There is no profile with the id "{id}". Check the id against the list of profiles.',
  "not_found.project": 'There is no project with the id "{id}". Check the id against the list of projects.',
  "not_found.provider":
    'There is no provider with the id "{id}". Check the id against the list of providers.',
  "not_found.run": 'There is no run with the id "{id}". Check the id against the list of runs.',
  "not_found.schedule":
    'There is no schedule with the id "{id}". Check the id against the list of schedules.',
  "not_found.token": 'There is no token with the id "{id}". Check the id against the list of tokens.',
  "not_found.user": 'There is no user with the id "{id}". Check the id against the list of users.',
  "request.key_reused": "This Idempotency-Key was already used for a different request. Send a new key.",
  "request.not_a_cursor": "That is not a cursor. Pass on `nextCursor` from the page before.",
  "database.connection_lost": "The server lost its connection to the database. Try again shortly.",
  "database.busy": "The database is busy with the same data, and nothing was changed. Try again shortly.",
  "database.disk_full":
    "The database's disk is full or failing. Free some space and try again; nothing saved earlier is lost.",
  "database.commit_unknown":
    "The server lost its connection to the database while saving, so this change may or may not have been made. Look before you repeat it, or repeat it with the same Idempotency-Key.",
  "database.unreachable":
    "The server cannot reach its database. Try again shortly; if this lasts, check that PostgreSQL is running.",
  "database.key_changed":
    "The secret key was changed while this server was cut off from its database. Restart it with the new key in RIDEALONG_SECRET_KEY.",
  "data_folder.disk_full":
    "The server could not use its data folder, whose disk is full or failing. Free some space and try again; nothing saved earlier is lost.",
});

export const sayToOperator = catalogue({
  "store.newer_format":
    "This data was written by a newer Ridealong (format {format}; this one reads up to {known}). Upgrade Ridealong. Nothing was changed.",
  "postgres.password_refused":
    'PostgreSQL at {server} refused the password of the user "{user}". Check both in RIDEALONG_DATABASE_URL.',
  "postgres.no_database":
    'PostgreSQL at {server} has no database "{database}". Create it with `createdb --encoding UTF8`, or correct RIDEALONG_DATABASE_URL.',
  "postgres.unreachable":
    "PostgreSQL at {server} cannot be reached: {detail}. Check that it is running, and RIDEALONG_DATABASE_URL.",
  "postgres.refused":
    "PostgreSQL at {server} refused the connection: {detail}. Check its settings, and RIDEALONG_DATABASE_URL.",
  "postgres.unknown_authority":
    "PostgreSQL at {server} has a certificate from an authority that Ridealong does not know. Add sslmode=verify-full&sslrootcert=FILE to RIDEALONG_DATABASE_URL, with that authority's certificate in FILE. Unlike psql, Ridealong checks the certificate under sslmode=require too.",
  "postgres.other_name":
    "PostgreSQL at {server} has a certificate for another name: {detail}. Use a name from the certificate in RIDEALONG_DATABASE_URL, or check only its authority with uselibpqcompat=true&sslmode=verify-ca&sslrootcert=FILE.",
  "postgres.certificate_dates":
    "PostgreSQL at {server} has a certificate that is not valid today: {detail}. Renew it, or correct this machine's clock.",
  "postgres.no_tls":
    "PostgreSQL at {server} does not offer TLS. Turn on its ssl setting, or put sslmode=disable in RIDEALONG_DATABASE_URL.",
  "postgres.may_need_tls":
    "PostgreSQL at {server} refused the connection: {detail}. If it takes only TLS, add sslmode=verify-full to RIDEALONG_DATABASE_URL. Otherwise check the user, and pg_hba.conf.",
  "postgres.unreadable_file":
    "RIDEALONG_DATABASE_URL names a certificate or key file that cannot be read: {detail}. Give its full path, and let the server's user read it.",
  "postgres.unreadable_url":
    "RIDEALONG_DATABASE_URL cannot be read. Write it as postgres://user:password@host:5432/ridealong, and percent-encode any of / ? # @ in the password.",
  "postgres.not_unicode":
    'The database "{database}" is encoded as {encoding}, which cannot hold every text. Create one with `createdb --encoding UTF8 --template template0`.',
  "copy.failed":
    "Nothing was copied: {detail}. Check that the user in RIDEALONG_DATABASE_URL owns the database.",
  "copy.server_running":
    "A server is running on {dataDir}, and what it does from now on would be left behind. Stop it first.",
  "copy.not_locked": "The data folder {dataDir} cannot be locked: {detail}. Run this as the server's user.",
  "copy.older_format":
    "This data is in an older format. Start this version once without RIDEALONG_DATABASE_URL, which upgrades it, and stop it again.",
  "copy.needs_key":
    "The data stays encrypted with this installation's secret key, which every process on PostgreSQL must be given. Set RIDEALONG_SECRET_KEY to it; unless you chose one, it is the line in {dataDir}/secret.key.",
  "copy.rows_lost":
    "Nothing was copied: {table} has {expected} rows, and PostgreSQL kept {count}. Check the database for triggers and rules, or use a new one.",
  "copy.not_empty":
    "The PostgreSQL database already holds data, in {table}, so nothing was copied. Create a new one, and start no server on it before the copy.",
  "data_folder.in_use":
    "Another Ridealong server is already using the data folder {dataDir}. Use that server, stop it, or choose another folder with --data-dir.",
  "data_folder.no_database": "There is no database in {dataDir}. Name the data folder with --data-dir.",
  "data_folder.unusable":
    "The data folder {dataDir} cannot be used: {detail}. Check its permissions and free space, or choose another with --data-dir.",
  "data_folder.not_opened":
    "The data folder {dataDir} cannot be opened: {detail}. Check its permissions and free space, or choose another with --data-dir.",
  "data_folder.wrong_key":
    "The data in {dataDir} was encrypted with a different secret key. Set RIDEALONG_SECRET_KEY to that key, or unset it and restore secret.key in that folder.",
  "postgres.wrong_key":
    "The database was encrypted with a different secret key. Set RIDEALONG_SECRET_KEY to that key, the same for every process.",
  "postgres.not_set_up":
    "The database cannot be set up: {detail}. Give Ridealong a database of its own, owned by the user in RIDEALONG_DATABASE_URL.",
  "rotation.needs_new_key":
    "The key is in RIDEALONG_SECRET_KEY, which only you can change. Make another with `openssl rand -hex 32`, keep it safe, and give it in RIDEALONG_NEW_SECRET_KEY.",
  "rotation.server_running":
    "A server or worker is using this data, and would go on with the old key. Stop every one, and run this again. Nothing was changed.",
  "restore.in_the_way":
    "{path} already exists, and restoring never overwrites. Stop the server and move that folder aside, or choose another with --data-dir.",
  "restore.failed":
    "{file} could not be restored: {detail}. Check that it is a whole file from `ridealong backup`, and that {dataDir} is yours to write to and has room.",
  "restore.wrong_key":
    "This backup was encrypted with a different secret key. Put that key in {keyFile}, or set RIDEALONG_SECRET_KEY to it. A key that `ridealong rotate-key` replaced was left in the data folder, as secret.key.old-….",
  "restore.no_key":
    "This backup does not hold its secret key. Put that key in {keyFile}, or set RIDEALONG_SECRET_KEY to it.",
  "backup.failed":
    "No backup was made at {file}: {detail}. Check that its folder exists, is yours to write to, and has room.",
  "backup.orphan_row": "a row of {table} refers to one that is missing",
  "backup.damaged": "{from} is damaged ({fault}), so it was not copied. Use an earlier backup.",
  "backup.already_there": "{file} already exists, and a backup never overwrites. Name a new file.",
  "backup.wrong_key":
    "The data was encrypted with a different secret key. Set RIDEALONG_SECRET_KEY as the server has it, or unset it to use secret.key.",
  "postgres.no_job_queue":
    "The job queue cannot be set up: {detail}. The user in RIDEALONG_DATABASE_URL must own the database, or have CREATE on it.",
});
