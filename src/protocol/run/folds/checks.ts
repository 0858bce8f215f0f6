import type { Printed } from "../output.ts";
import type { Folds, RunState } from "../state.ts";
import { stoppedClock } from "./clock.ts";

export const checkFolds: Folds<"check_started" | "check_finished" | "command_started" | "command_finished"> =
  {
    check_started: (state, { at, id, name, afterWrite, fingerprint, queued }) => ({
      checks: [...state.checks.filter((check) => check.id !== id), { id, name, afterWrite, fingerprint }],
      clock: { ...stoppedClock(state, at), since: queued ? undefined : at },
    }),
    check_finished: (state, { type: _type, seq: _seq, at: _at, name: _name, id, ...result }) => ({
      checks: state.checks.map((check) => (check.id === id ? { ...check, result } : check)),
      outputs: withOutput(state, result),
    }),
    command_started: (state, { at, id, call, command, folder, queued }) => ({
      lastCommand: { id, call, command, folder, queued },
      // An outside agent's last commands are logged after a cancel.
      clock: { ...stoppedClock(state, at), since: queued || state.finish ? undefined : at },
    }),
    command_finished: (state, { type: _type, seq: _seq, at: _at, id: _id, ...result }) => ({
      lastCommand: state.lastCommand && { ...state.lastCommand, result },
      outputs: withOutput(state, result),
    }),
  };

function withOutput({ outputs }: RunState, { whole }: Printed): RunState["outputs"] {
  return whole ? [...outputs, whole.hash] : outputs;
}
