import type { RuleOf } from "../../protocol/api/rules.ts";
import { derived, groupBy } from "../../protocol/derived.ts";
import { anyGlob } from "../../workspace/glob.ts";
import { importsOf } from "../imports/parse.ts";
import { anyPackage } from "../matchers.ts";
import { say } from "../messages.ts";
import { languageOf } from "../syntax.ts";
import { assertGlob, assertPackage, checksNothing, readsNoSource, tryEach } from "./flaws.ts";
import { type Inspector, listed, type RuleType, type Subject, type Violation } from "./rule-type.ts";

export const imports: RuleType<"imports"> = {
  reads: "imports",
  inspector,
  demands: ({ allow, deny = [], denyPackages = [] }) => [
    allow?.length === 0 ? "import nothing from the repository" : listed("import only", allow),
    listed("do not import", [...deny, ...denyPackages]),
  ],
  flaws(rule) {
    const { allow, deny, denyPackages } = rule;
    return [
      ...checksNothing(allow || deny?.length || denyPackages?.length, ["deny", "allow"], "denyPackages"),
      ...tryEach({ deny, allow }, assertGlob),
      ...tryEach({ denyPackages }, assertPackage),
      ...readsNoSource(rule),
    ];
  },
};

/** The first import of each file or package. Taking one more name from it adds no dependency. */
export const resolvedImportsOf = derived(async ({ path, text, resolve }: Subject) => {
  const written = await importsOf(path, text);
  const resolved = await Promise.all(
    written.map(async (each) => ({ ...each, target: await resolve(path, each.specifier) })),
  );
  const byTarget = groupBy(resolved, ({ target, specifier }) => [target ?? specifier]);
  return [...byTarget.values()].flatMap((group) => group.slice(0, 1));
});

function inspector({ deny, allow, denyPackages = [] }: RuleOf<"imports">): Inspector {
  const isDenied = anyGlob(deny);
  const isAllowed = allow ? anyGlob(allow) : () => true;
  const names = denyPackages.map(withoutScheme);
  const inSlashedPackage = anyPackage(names.flatMap((name) => [name, `${name}/*`]));
  const inDottedPackage = anyPackage(names.flatMap((name) => [name, `${name}.*`]));
  const advice = allow?.length
    ? say("finding.import.allowed", { allow: allow.join(", ") })
    : say("finding.import.advice");

  return async (file) => {
    const language = languageOf(file.path);
    const inPackage = language === "python" || language === "java" ? inDottedPackage : inSlashedPackage;
    return (await resolvedImportsOf(file)).flatMap(({ specifier, target, line }): Violation[] => {
      if (target !== undefined && (isDenied(target) || !isAllowed(target))) {
        const problem = say("finding.import", { target, specifier });
        return [{ key: target, line, problem, advice }];
      }
      if (!inPackage(withoutScheme(specifier))) return [];
      const problem = say("finding.import_package", { specifier });
      return [{ key: withoutScheme(specifier), line, problem, advice: say("finding.import_package.advice") }];
    });
  };
}

function withoutScheme(specifier: string): string {
  return specifier.replace(/^node:/, "");
}
