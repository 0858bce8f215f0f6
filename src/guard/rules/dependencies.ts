import type { RuleOf } from "../../protocol/api/rules.ts";
import { derived } from "../../protocol/derived.ts";
import { dependenciesOf, pythonName } from "../manifests.ts";
import { anyPackage } from "../matchers.ts";
import { say } from "../messages.ts";
import { assertPackage, checksNothing, flawIf, namesOnlyOthers, tryEach } from "./flaws.ts";
import { type Inspector, listed, type RuleType, type Subject } from "./rule-type.ts";

const OTHER_MANIFESTS =
  /(?:^|\/)(?:Cargo\.toml|pom\.xml|build\.gradle(?:\.kts)?|Gemfile|composer\.json|Pipfile|setup\.py|package-lock\.json|[\w-]+\.lock)$/;

export const dependencies: RuleType<"dependencies"> = {
  reads: "text",
  inspector,
  demands: ({ allow, deny }) => [
    allow?.length === 0 ? "add no packages" : listed("add only the packages", allow),
    listed("do not add the packages", deny),
  ],
  flaws: ({ allow, deny, files }) => [
    ...checksNothing(allow || deny?.length, ["deny"], "allow"),
    ...tryEach({ deny, allow }, assertPackage),
    ...flawIf(files?.every(isUnread), ["files"], say("rule.reads_no_manifest")),
  ],
};

const declaredIn = derived(({ path, text }: Subject) => dependenciesOf(path, text));

function inspector({ allow, deny }: RuleOf<"dependencies">): Inspector {
  const verdictBy = (
    spell: (name: string) => string,
  ): ((name: string) => "denied" | "not_allowed" | undefined) => {
    const isDenied = anyPackage(deny?.map(spell));
    const isAllowed = allow ? anyPackage(allow.map(spell)) : () => true;
    return (name) => {
      if (isDenied(name)) return "denied";
      return isAllowed(name) ? undefined : "not_allowed";
    };
  };
  const exact = verdictBy((name) => name);
  const python = verdictBy(pythonName);
  const advice = say("finding.package.advice");

  return (file) =>
    declaredIn(file).flatMap(({ name, registry, line }) => {
      const verdict = (registry === "pypi" ? python : exact)(name);
      return verdict
        ? [{ key: name, line, problem: say(`finding.package.${verdict}`, { name }), advice }]
        : [];
    });
}

function isUnread(glob: string): boolean {
  return (
    OTHER_MANIFESTS.test(glob) ||
    namesOnlyOthers(glob, (extension) => /^(?:json|mod|toml|txt|in)$/.test(extension))
  );
}
