import { Problem } from "../../protocol/problem.ts";
import type { EventOf } from "../../protocol/run/events.ts";
import type { Cli } from "../command.ts";
import { type Need, needLines } from "../run-needs.ts";
import type { Terminal } from "../terminal/terminal.ts";

/** The event with which a run has stopped for someone. */
export type Request = EventOf<"plan_proposed" | "question_asked" | "write_held" | "held" | "paused">;

interface Decision {
  route: string;
  body: object;
}

/** Asks the person at the terminal, until they decide or the signal says that someone else has. */
export async function attend(
  cli: Cli,
  runId: string,
  request: Request,
  { signal, isViewer }: { signal: AbortSignal; isViewer: boolean },
): Promise<void> {
  const { client, terminal } = cli;
  while (terminal.canAsk && !isViewer) {
    const decision = await decisionOn(cli, runId, request, signal);
    if (!decision) break;
    try {
      await client.post(`/runs/${runId}/${decision.route}`, decision.body);
      return;
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      terminal.warn(error.said);
      if (error.kind === "conflict" || error.kind === "forbidden") return;
    }
  }
  if (!signal.aborted) terminal.say(...needLines(cli, runId, needIn(request), isViewer));
}

async function decisionOn(
  cli: Cli,
  runId: string,
  request: Request,
  signal: AbortSignal,
): Promise<Decision | undefined> {
  switch (request.type) {
    case "plan_proposed":
      return reviewPlan(cli.terminal, request, signal);
    case "question_asked":
      return answerQuestion(cli.terminal, request, signal);
    case "write_held":
      cli.terminal.say(`Its diff is at ${cli.client.pageUrl(`/runs/${runId}`)}`);
      return decideWrite(cli.terminal, request, signal);
    case "held":
    case "paused":
      return undefined;
  }
}

const WRITE_CHOICES = new Map([
  ["a", "allow"],
  ["p", "add_to_plan"],
  ["r", "refuse"],
]);

async function decideWrite(
  terminal: Terminal,
  { write }: EventOf<"write_held">,
  signal: AbortSignal,
): Promise<Decision | undefined> {
  for (;;) {
    const choice = await terminal.ask("[a]llow once, add to [p]lan, or [r]efuse: ", signal);
    if (choice === undefined) return undefined;
    const decision = WRITE_CHOICES.get(choice.toLowerCase());
    if (decision) return { route: "held-write", body: { id: write.id, decision } };
  }
}

async function reviewPlan(
  terminal: Terminal,
  { revision }: EventOf<"plan_proposed">,
  signal: AbortSignal,
): Promise<Decision | undefined> {
  for (;;) {
    const choice = await terminal.ask("Approve this plan? [y]es, or [n]o and ask for changes: ", signal);
    if (choice === undefined) return undefined;
    if (/^y(es)?$/i.test(choice)) return { route: "plan/approve", body: { revision } };
    if (!/^no?$/i.test(choice)) continue;
    const feedback = await terminal.ask("What should change? ", signal);
    if (feedback) return { route: "plan/request-changes", body: { revision, feedback } };
  }
}

async function answerQuestion(
  terminal: Terminal,
  { id, options }: EventOf<"question_asked">,
  signal: AbortSignal,
): Promise<Decision | undefined> {
  const prompt = options.length > 0 ? "Your answer, or an option's number: " : "Your answer: ";
  for (;;) {
    const typed = await terminal.ask(prompt, signal);
    if (typed === undefined) return undefined;
    const option = /^\d+$/.test(typed) ? options[Number(typed) - 1] : undefined;
    if (typed) return { route: "answers", body: { questionId: id, text: option ?? typed } };
  }
}

function needIn(request: Request): Need {
  switch (request.type) {
    case "plan_proposed":
      return { reason: "plan", revision: request.revision };
    case "question_asked":
      return { reason: "question", id: request.id };
    case "write_held":
      return { reason: "write", id: request.write.id };
    case "paused":
      return { reason: "pause" };
    case "held":
      return { reason: "approval" };
  }
}
