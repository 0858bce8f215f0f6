import type { TokenScope } from "../protocol/accounts.ts";
import type { Role } from "../protocol/members.ts";
import type { RunStatus } from "../protocol/run/progress.ts";

// Only types that SQLite and PostgreSQL share: times are ISO 8601 text, flags are 0 or 1, JSON is text.
type Flag = 0 | 1;
type Json = string;
/** Encrypted by the vault. */
type Sealed = Buffer;

interface Identified {
  id: string;
  created_at: string;
}

export interface Tables {
  meta: { key: string; value: string };
  users: Identified & {
    name: string;
    /** In lower case. */
    email: string;
    is_admin: Flag;
    password_hash: string | null;
    /** The issuer, a space, and the issuer's id for this person. */
    oidc_subject: string | null;
    /** When the issuer last stood for them. Null once it has refused to. */
    oidc_confirmed_at: string | null;
    oidc_asked_at: string | null;
    /** What the issuer is asked with. */
    oidc_grant: Sealed | null;
    /** Null while they are only invited. */
    signed_in_at: string | null;
  };
  credentials: Identified & {
    kind: "link" | "password_link" | "session" | "token";
    hash: string;
    /** Null on a link that signs in the first admin, who may not exist yet. */
    user_id: string | null;
    name: string;
    /** Only a token has one. */
    scope: TokenScope | null;
    expires_at: string;
    used_at: string | null;
    /** The admin who made this link for someone else. */
    issued_by: string | null;
    /** The token that they made it with. */
    issued_with: string | null;
  };
  /** Of the emails of people who were removed, whom an allowed domain no longer admits. */
  removed_people: { hash: string };
  sign_in_attempts: { key: string; count: number; expires_at: string };
  members: { project_id: string; user_id: string; role: Role };
  /** Outlives the people and projects that it names. */
  audit: Identified & { project_id: string | null; content: Json };
  idempotency_keys: { key: string; fingerprint: string; reply: Sealed; created_at: string };
  providers: Identified & { settings: Json; api_key: Sealed | null };
  agents: Identified & { settings: Json; env: Sealed | null };
  profiles: Identified & { provider_id: string; settings: Json };
  projects: Identified & { settings: Json; token: Sealed | null; runs_created: number };
  /** A project's rules, architecture and the like. `source` is the YAML as a person wrote it. */
  documents: { project_id: string; name: string; revision: string; content: Json; source: Json | null };
  memories: Identified & { project_id: string; fingerprint: string; confirmed_at: string; content: Json };
  /** An index of the log, written in the same transaction, and the worker's queue. */
  runs: Identified & {
    project_id: string;
    thread_id: string;
    /** Its place among the project's runs. */
    number: number;
    status: RunStatus;
    needs_you: Flag;
    /** When a worker next has something to do for this run. */
    due_at: string | null;
    /** Rises with each claim, which fences off the worker before. */
    epoch: number;
    claimed: Flag;
    leases: Json | null;
    view: Json;
  };
  /** What the list is filtered by. `status` is the one that is shown. */
  run_list: Identified & {
    project_id: string;
    thread_id: string;
    person_id: string;
    profile_id: string;
    status: RunStatus;
    needs_you: Flag;
    needs_work: Flag;
    /** Each is followed by a space. */
    words: string;
  };
  events: { run_id: string; seq: number; data: Json; sealed: Sealed | null };
  outbox: { run_id: string; seq: number; kind: "needs_you" | "ended"; created_at: string };
  connectors: Identified & { settings: Json; secrets: Sealed | null };
  channels: Identified & {
    project_id: string;
    settings: Json;
    secrets: Sealed;
    /** Set while some process is sending to it. */
    busy_until: string | null;
  };
  deliveries: Identified & {
    channel_id: string;
    run_id: string | null;
    due_at: string | null;
    attempts: number;
    content: Json;
  };
  schedules: Identified & { project_id: string; settings: Json; state: Json; due_at: string | null };
  firings: { schedule_id: string; slot: string; run_id: string | null; content: Json };
  /** Pull requests that are watched for feedback, with what has been acted on. */
  watches: { project_id: string; key: string; run_id: string; due_at: string | null; content: Json };
  /** The versions of files that each person has read. */
  seen: Identified & { run_id: string; user_id: string; path: string; content: Json };
  /** These three outlive their runs. */
  usage_runs: Identified & {
    project_id: string;
    profile_id: string;
    profile_name: string;
    model: string;
    person_id: string;
    person_name: string;
    /** Its address. */
    pull_request: string | null;
    comments: number;
    addressed: number;
  };
  usage_days: {
    run_id: string;
    day: string;
    project_id: string;
    nano_usd: number;
    tokens: number;
    unpriced_tokens: number;
  };
  usage_pull_requests: {
    project_id: string;
    url: string;
    /** When it was opened. */
    day: string;
    /** Its number and its repository. */
    place: Json;
    state: "open" | "merged" | "closed" | "unknown";
    /** Empty until the forge is first asked. */
    asked_at: string;
  };
  blobs: { run_id: string; hash: string; content: Sealed };
}
