import { elementById, elementOf, hasFiles, isRelated, lineageOf } from "../../architecture/model.ts";
import type { RuleOf } from "../../protocol/api/rules.ts";
import type { Architecture } from "../../protocol/architecture.ts";
import { Problem } from "../../protocol/problem.ts";
import { say } from "../messages.ts";
import { languageOf } from "../syntax.ts";
import { readsNoSource, refuse, tryEach } from "./flaws.ts";
import { resolvedImportsOf } from "./imports.ts";
import { type Inspector, listed, type RuleType, type Violation } from "./rule-type.ts";

export const architecture: RuleType<"architecture"> = {
  reads: "imports",
  inspector,
  demands: ({ elements }) => [
    `${listed("imports from", elements) || "imports"} follow the model's relationships`,
  ],
  flaws: (rule, { model }) => [
    ...tryEach({ elements: rule.elements }, (id) => {
      const code = elementById(model, id) ? "rule.element_has_no_files" : "rule.element_unknown";
      if (!hasFiles(model, id)) refuse(say(code, { id }));
    }),
    ...readsNoSource(rule),
  ],
};

function inspector({ elements }: RuleOf<"architecture">, { model }: { model: Architecture }): Inspector {
  const lost = elements?.find((id) => !elementById(model, id));
  return async (file) => {
    const from = elementOf(model, file.path);
    if (!from || !languageOf(file.path)) return [];
    if (lost) throw new Problem("conflict", say("finding.unchecked.element", { id: lost }));
    if (elements && !lineageOf(model, from.id).some(({ id }) => elements.includes(id))) return [];

    return (await resolvedImportsOf(file)).flatMap(({ specifier, target, line }): Violation[] => {
      const to = target && elementOf(model, target);
      if (!to || isRelated(model, from.id, to.id)) return [];
      const problem = say("finding.unrelated", {
        specifier,
        from: from.name,
        to: to.name,
        fromId: from.id,
        toId: to.id,
      });
      const advice = say("finding.unrelated.advice", { from: from.name });
      return [{ key: `${from.id} ${target}`, line, problem, advice }];
    });
  };
}
