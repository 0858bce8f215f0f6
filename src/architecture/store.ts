import { projectDocument, type Saved } from "../projects/documents.ts";
import { lockProject } from "../projects/projects.ts";
import { assertFlawless, type Flaw } from "../projects/read-yaml.ts";
import { savedRules } from "../projects/saved-rules.ts";
import { sizeFault } from "../projects/yaml/parse.ts";
import type { Architecture, ArchitectureEdit, SkippedEdit } from "../protocol/architecture.ts";
import { Problem } from "../protocol/problem.ts";
import type { Reader, Tx } from "../store/store.ts";
import { applyEdit, describeEdit } from "./edits.ts";
import { NO_MODEL } from "./model.ts";
import { reviseYaml, toYaml } from "./to-yaml.ts";
import { rulesBrokenBy } from "./validate.ts";

const architecture = projectDocument("architecture", NO_MODEL);

/** The same object until the next save. A project with no model has an empty one. */
export async function readArchitecture(reader: Reader, projectId: string): Promise<Architecture> {
  return (await architecture.read(reader, projectId)).content;
}

export async function readArchitectureYaml(reader: Reader, projectId: string): Promise<string> {
  const { content, source } = await architecture.read(reader, projectId);
  return source ?? toYaml(content);
}

/** Gives a check for the rules that another model would break. */
export async function ruleCheckOf(
  reader: Reader,
  projectId: string,
): Promise<(model: Architecture) => Flaw[]> {
  const { rules } = (await savedRules.read(reader, projectId)).content;
  const current = await readArchitecture(reader, projectId);
  return (model) => rulesBrokenBy(rules, current, model);
}

/**
 * Takes a valid model, and refuses it if it would break a rule. With no `source`, the YAML that was saved earlier is
 * revised to match.
 */
export async function saveArchitecture(
  tx: Tx,
  projectId: string,
  { content, source }: Saved<Architecture>,
): Promise<void> {
  await lockProject(tx, projectId);
  assertFlawless((await ruleCheckOf(tx, projectId))(content));
  const earlier = await architecture.read(tx, projectId);
  await architecture.save(tx, projectId, {
    content,
    source: source ?? (earlier.source && reviseYaml(earlier.source, earlier.content, content)),
  });
}

/** A model that could be exported but not imported again is refused. */
export function assertExportable(model: Architecture): void {
  const fault = sizeFault(toYaml(model));
  if (fault) throw new Problem("invalid", fault);
}

/** Applies a run's edits to the model as it is now, which people and other runs may have changed meanwhile. */
export async function commitEdits(
  tx: Tx,
  projectId: string,
  edits: readonly ArchitectureEdit[],
  needsPerson: (before: Architecture, after: Architecture) => boolean = () => false,
): Promise<{ skipped: string[]; skippedEdits: SkippedEdit[]; offered: ArchitectureEdit[] }> {
  const offered: ArchitectureEdit[] = [];
  const skippedEdits: SkippedEdit[] = [];
  await lockProject(tx, projectId);
  const { rules } = (await savedRules.read(tx, projectId)).content;
  let content = await readArchitecture(tx, projectId);
  for (const edit of edits) {
    try {
      const edited = applyEdit(content, edit, rules);
      assertExportable(edited);
      if (needsPerson(content, edited)) offered.push(edit);
      else content = edited;
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      // It may build on one that is left for a person.
      if (offered.length > 0) offered.push(edit);
      else skippedEdits.push({ edit, reason: error.said });
    }
  }
  if (skippedEdits.length + offered.length < edits.length) await saveArchitecture(tx, projectId, { content });
  const skipped = skippedEdits.map(({ edit, reason }) => `${describeEdit(edit)}: ${reason.text}`);
  return { skipped, skippedEdits, offered };
}
