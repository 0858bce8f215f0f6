import { globFault, typingFault } from "../../architecture/entry-faults.ts";
import { FAULTS_SHOWN, type Flaw } from "../../projects/read-yaml.ts";
import type { Rule } from "../../protocol/api/rules.ts";
import type { Message } from "../../protocol/message.ts";
import { Problem } from "../../protocol/problem.ts";
import { globMistake } from "../../workspace/glob.ts";
import { say } from "../messages.ts";
import { languageOf } from "../syntax.ts";

/** A version, an extra, a quote or a second name. An address may hold any of them. */
const MORE_THAN_A_NAME = /\w@|.[<>=!~^]|[\s,;"'`[\]{}\\“”‘’]/;

export function checksNothing(hasAny: unknown, fields: string[], last: string): Flaw[] {
  return flawIf(!hasAny, [], say("rule.checks_nothing", { fields, last }));
}

/** For a rule that parses its files. */
export function readsNoSource({ files }: Rule): Flaw[] {
  const isUnread = (glob: string): boolean =>
    namesOnlyOthers(glob, (extension) => languageOf(`file.${extension}`));
  return flawIf(files?.every(isUnread), ["files"], say("rule.reads_no_source"));
}

/** Whether a glob ends in extensions, as `*.{rb,erb}` does, and none of them is read. */
export function namesOnlyOthers(glob: string, isRead: (extension: string) => unknown): boolean {
  const extensions = glob.match(/\*\.(?:(\w+)|\{([\w,]+)\})$/)?.findLast(Boolean);
  return extensions !== undefined && !extensions.split(",").some(isRead);
}

export function flawIf(isFlawed: boolean | undefined, path: Flaw["path"], message: Message): Flaw[] {
  return isFlawed ? [{ path, message }] : [];
}

/** Checks the values of every field, and turns each refusal into a flaw at its place, for as many as are shown. */
export function tryEach(
  fields: Record<string, string | string[] | undefined>,
  check: (value: string) => unknown,
): Flaw[] {
  const flaws: Flaw[] = [];
  for (const [field, given = []] of Object.entries(fields)) {
    for (const [index, value] of [given].flat().entries()) {
      try {
        if (flaws.length < FAULTS_SHOWN) check(value);
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        flaws.push({ path: Array.isArray(given) ? [field, index] : [field], message: error.said });
      }
    }
  }
  return flaws;
}

export function assertGlob(glob: string): void {
  const mistake = globMistake(glob);
  refuse(globFault(glob) ?? (mistake && say(`rule.glob.${mistake}`, { glob })));
}

export function assertPackage(name: string): void {
  refuse(typingFault(name));
  if (MORE_THAN_A_NAME.test(name) && !name.includes("://")) refuse(say("rule.package.not_a_name", { name }));
}

export function refuse(fault: Message | undefined): void {
  if (fault) throw new Problem("invalid", fault);
}
