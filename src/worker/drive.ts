import { builtinDriver } from "../drivers/builtin/driver.ts";
import type { Driver } from "../drivers/driver.ts";
import { sampleDriver } from "../drivers/sample/driver.ts";
import { Problem } from "../protocol/problem.ts";
import type { RunProfile } from "../protocol/settings.ts";
import { finishWithoutAgent } from "../review/finishing.ts";
import type { Claim } from "../runs/claim.ts";
import { reasonFor, stopped } from "../runs/failures.ts";
import { outOfTime, timeLeftMs } from "../runs/limits.ts";
import type { WorkerContext } from "./context.ts";
import { liveText } from "./live-text.ts";
import { openFiles } from "./open-files.ts";
import { projectAccess } from "./project-access.ts";

const LEAST_WAIT_MS = 100;

/** Rebuilds a run's workspace from the log, and hands it to its driver, against the clock. */
export async function drive(context: WorkerContext, claim: Claim, stop: AbortSignal): Promise<void> {
  const clock = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  // The clock stops while a check waits for its turn, so there may be time left when the timer fires.
  function watchClock(): void {
    const left = timeLeftMs(claim.state);
    if (left > 0) timer = setTimeout(watchClock, Math.max(left, LEAST_WAIT_MS));
    else clock.abort(new Problem("conflict", outOfTime(claim.state)));
  }
  timer = setTimeout(watchClock, timeLeftMs(claim.state));
  const signal = AbortSignal.any([stop, clock.signal]);
  const turn = { context, claim, signal };
  try {
    const files = await openFiles(turn);
    const work = {
      claim,
      signal,
      files,
      project: projectAccess(turn),
      showText: liveText(context, claim),
    };
    await finishWithoutAgent(work);
    if (!claim.state.finish && !claim.state.wait)
      await (await driverFor(claim.state.created.profile))(context, work);
  } catch (error) {
    await claim.append([stopped(reasonFor(signal.aborted ? signal.reason : error, context, claim.state.id))]);
  } finally {
    clearTimeout(timer);
  }
}

async function driverFor({ scripted, agent }: RunProfile): Promise<Driver> {
  // Its libraries are slow to load, and many servers never need them.
  if (agent) return (await import("../drivers/acp/driver.ts")).acpDriver;
  return scripted ? sampleDriver : builtinDriver;
}
