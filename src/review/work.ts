import type { Residence, Resident } from "../checkout/resident.ts";
import type { AgentCommand, CheckOutcome, Outcome, Sandbox } from "../checks/sandbox.ts";
import type { History } from "../git/history/history.ts";
import type { FileContent } from "../git/types.ts";
import type { Guard } from "../guard/guard.ts";
import type { Check } from "../protocol/api/check-settings.ts";
import type { Architecture, Briefing } from "../protocol/architecture.ts";
import type { Memory } from "../protocol/memory.ts";
import type { ShowText } from "../protocol/run/output.ts";
import type { FileRef } from "../protocol/run/writes.ts";
import type { Claim } from "../runs/claim.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** A run in a worker's hands: what any driver is given, and all that review needs. */
export interface Work {
  claim: Claim;
  project: ProjectAccess;
  /** Absent until a repository is open. */
  files?: Files;
  /** Aborts on cancel, rewind, shutdown and the time limit. */
  signal: AbortSignal;
  /** Shows watchers the reply, or a check's output, so far. */
  showText: ShowText;
}

export interface Files {
  workspace: Workspace;
  /** The project's rules, which also say what the workspace hides. */
  readonly guard: Guard;
  reloadGuard(): Promise<void>;
  readContent(file: FileRef | null): Promise<FileContent | null>;
}

/** The fingerprint changes with the check's settings and the project's set-up. */
export type ProjectCheck = Check & { fingerprint: string };

export interface SandboxFacts {
  isAvailable: boolean;
  /** The project installs its dependencies for checks. */
  hasSetup: boolean;
  /** The project lets the agent run commands, and there is a sandbox for them. */
  hasShell: boolean;
  allowedHosts: readonly string[];
}

/** Each is read afresh, because people change a project's settings under live runs. */
export interface ProjectAccess {
  brief(): Promise<{ text: string; briefing: Briefing }>;
  architecture(): Promise<Architecture>;
  recall(query: string): Promise<Memory[]>;
  checks(): Promise<ProjectCheck[]>;
  sandbox(): Promise<SandboxFacts>;
  runCheck(name: string, files: Files, onOutput: ShowText): Promise<CheckOutcome>;
  history(files: Files): Promise<History>;
  openRepository(repository: string, branch: string | undefined): Promise<Files>;
  inTurn: Sandbox["inTurn"];
  /** Runs a command in the run's checkout, synced to `files`. Call it in turn, and submit its changes. */
  runCommand(command: AgentCommand, files: Files, onOutput: ShowText): Promise<Outcome>;
  /** Keeps a program running in the run's checkout, which follows the files that `of` has open. */
  house<T>(resident: Resident, of: Work, work: (residence: Residence) => Promise<T>): Promise<T>;
  readOutput(id: string): Promise<Buffer>;
}
