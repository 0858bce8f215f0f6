import { readSandboxSettings } from "../checkout/settings.ts";
import type { Job } from "../checks/sandbox.ts";
import { readChecks } from "../checks/settings.ts";
import { forkOf, originOf } from "../delivery/origin.ts";
import { visibleHistory } from "../git/history/history.ts";
import { loadGuard } from "../guard/guard.ts";
import { brief } from "../memory/briefing.ts";
import { recall } from "../memory/memories.ts";
import { readMaskedArchitecture } from "../memory/model-secrets.ts";
import { remoteOf } from "../projects/repository.ts";
import { Problem } from "../protocol/problem.ts";
import type { ShowText } from "../protocol/run/output.ts";
import { subjectOf } from "../protocol/run/sources.ts";
import { workspaceOf } from "../protocol/run/state.ts";
import type { Files, ProjectAccess } from "../review/work.ts";
import { overlayOf } from "../runs/contents.ts";
import { readOutput } from "../runs/outputs.ts";
import { repositoryOfRun } from "../runs/repository.ts";
import { earlierRuns } from "../runs/thread.ts";
import { sha256 } from "../store/hash.ts";
import { say } from "./messages.ts";
import { openThroughConnector, type Turn } from "./open-files.ts";

const BRIEFING_CHARS = 50_000;

export function projectAccess(turn: Turn): ProjectAccess {
  const { context, claim, signal } = turn;
  const { store, log, sandbox } = context;
  const { projectId, profile } = claim.state.created;

  /** Set-up has the network, so it never sees a branch that a run chose or wrote. */
  async function baseCommit(): Promise<string> {
    const repository = await repositoryOfRun(store, claim.state);
    // The agent chose a repository that it opened through a connector, and so could choose what set-up runs.
    if (!repository || claim.state.workspace?.via) {
      throw new Problem("conflict", say("worker.setup_elsewhere"));
    }
    return (await originOf(context, claim.state, repository, signal).base()).commit;
  }

  async function forkCommit(): Promise<string | undefined> {
    const repository = await repositoryOfRun(store, claim.state);
    return repository && forkOf(originOf(context, claim.state, repository, signal), workspaceOf(claim.state));
  }

  async function jobOn(files: Files, onOutput: ShowText): Promise<Job> {
    await files.reloadGuard();
    return {
      projectId,
      runId: claim.state.id,
      cache: context.caches.of(projectId),
      commit: workspaceOf(claim.state).commit,
      overlay: await overlayOf(store, claim.state),
      isHidden: files.guard.isHidden,
      baseCommit,
      signal,
      onOutput,
    };
  }

  return {
    // Asked with the thread's first task, so that a continuation is told what the run before it was.
    async brief() {
      const earlier = await earlierRuns(log, store, claim.state);
      return brief(store, projectId, {
        task: subjectOf((earlier.at(-1) ?? claim.state).created),
        elementIds: [...claim.state.elements],
        rules: (await loadGuard(store, projectId)).describe(),
        maxChars: Math.min(BRIEFING_CHARS, Math.floor(profile.contextTokens / 4)),
        exceptRunIds: earlier.map(({ id }) => id),
      });
    },
    architecture: () => readMaskedArchitecture(store, projectId),
    inTurn: sandbox.inTurn,
    readOutput: (id) => readOutput(store, claim.state, id),
    recall: (query) => recall(store, projectId, query),
    async history({ guard }) {
      const opened = workspaceOf(claim.state);
      // What a merge's conflicts call for is the other side's story.
      const commit = opened.merge?.base ?? opened.commit;
      const repository = await repositoryOfRun(store, claim.state);
      if (!repository) throw new Problem("conflict", say("worker.history_unlinked"));
      const remote = remoteOf(repository);
      const whole = await context.caches.of(projectId).wholeHistory(remote, commit, { signal });
      // With no commit to look in, it hides all build settings: any of them may once have held a login.
      const atAnyCommit = await loadGuard(store, projectId);
      return visibleHistory(whole, (path) => guard.isHidden(path) || atAnyCommit.isHidden(path));
    },
    openRepository: (repository, branch) => openThroughConnector(turn, repository, branch),
    async checks() {
      const { setup, checks } = await readChecks(store, projectId);
      return checks.map((check) => ({
        ...check,
        fingerprint: sha256(JSON.stringify([setup, check])).slice(0, 12),
      }));
    },
    async sandbox() {
      const { available: isAvailable } = await sandbox.availability();
      const { shell, allowedHosts } = await readSandboxSettings(store, projectId);
      const hasSetup = !!(await readChecks(store, projectId)).setup;
      return { isAvailable, hasSetup, hasShell: isAvailable && shell, allowedHosts };
    },
    runCheck: async (name, files, onOutput) =>
      sandbox.run(store, { ...(await jobOn(files, onOutput)), name, forkCommit }),
    house(resident, of, work) {
      const content = async (): Promise<Job | undefined> => of.files && jobOn(of.files, of.showText);
      const { id: runId, rewinds } = claim.state;
      return sandbox.house(store, { ...resident, runId, rewinds: rewinds.length, signal, content }, work);
    },
    runCommand: async (command, files, onOutput) =>
      sandbox.runCommand(store, {
        ...(await jobOn(files, onOutput)),
        ...command,
        rewinds: claim.state.rewinds.length,
      }),
  };
}
