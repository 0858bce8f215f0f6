// Times one peer and prints its figures. compare.ts starts this in a sandbox.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Play, startModel, stepsOf } from "../rig/model.ts";
import { withPeakMemory } from "../rig/processes.ts";
import { checkOut } from "../rig/repository.ts";
import { hasReadEverything, workloadOf } from "../rig/workload.ts";
import { type Order, PEERS, type PeerFigures } from "./compare.ts";

/** Runs at once are cut off after this long, and the rate is that of the steps made so far. */
const CAP_SECONDS = 45;

assert.deepEqual(
  Object.keys(networkInterfaces()),
  ["lo"],
  "A peer may only run where there is nothing but loopback.",
);

const { name, program, dir, repository, runs, atOnce }: Order = JSON.parse(process.argv[2] ?? "");
const peer = PEERS[name];
const model = await startModel();
const home = join(dir, "home");
mkdirSync(home, { recursive: true });
const work = Array.from({ length: runs + 1 }, (_, run) => {
  const { script, expected } = workloadOf(run, { tools: peer.tools });
  return { checkout: join(dir, `checkout-${run}`), expected, play: model.play(script) };
});
for (const { checkout } of work) await checkOut(repository, checkout);
// Git reads every file again for as long as the index is no newer than they are.
await sleep(1_100);

const pids: number[] = [];
const carryOut = await peer.start({
  program,
  home,
  modelUrl: model.baseUrl,
  env: { HOME: home, LANG: "C.UTF-8", PATH: process.env.PATH },
  pids,
});
const runOne = ({ play, checkout }: (typeof work)[number]): Promise<void> => carryOut(play.task, checkout);
const [warmUp, ...timed] = work;
assert(warmUp);
await runOne(warmUp);

const began = performance.now();
let peakMib: number | undefined;
if (atOnce) {
  const cap = sleep(CAP_SECONDS * 1000);
  ({ peakMib } = await withPeakMemory(pids, () => Promise.race([Promise.all(timed.map(runOne)), cap])));
} else for (const each of timed) await runOne(each);
const seconds = (performance.now() - began) / 1000;
const steps = timed.flatMap(({ play }) => stepsOf(play));
assert(steps.length > 0, `${name} made no step in ${Math.round(seconds)} s.`);
const wasCut = atOnce && seconds >= CAP_SECONDS;

/** Every third step changes no file. A run that was cut off answers for the steps that it reported on. */
const filesDue = (play: Play): number => Math.floor((play.results().length * 2) / 3);
for (const { play, checkout, expected } of timed.filter(({ play }) => !wasCut || play.results().length > 0)) {
  assert(hasReadEverything(play.results()), `${name} did not read its files.`);
  for (const [path, text] of [...expected].slice(0, wasCut ? filesDue(play) : undefined)) {
    assert(readFileSync(join(checkout, path), "utf8").includes(text), `${name} did not change ${path}.`);
  }
}
const title = `${name} ${peer.release.version}`;
const figures: PeerFigures = { title, steps, stepsASecond: steps.length / seconds, peakMib, wasCut };
process.stdout.write(JSON.stringify(figures), () => process.exit(0));
