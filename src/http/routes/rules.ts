import { z } from "zod";
import { readArchitecture } from "../../architecture/store.ts";
import { rulesBrokenBy } from "../../architecture/validate.ts";
import { readRules, readRulesYaml, rulesFromYaml, saveRules } from "../../guard/store.ts";
import { testRule } from "../../guard/tester.ts";
import { flawsInChange, flawsInRule, within } from "../../guard/validate.ts";
import { lockProject } from "../../projects/projects.ts";
import { assertFlawless } from "../../projects/read-yaml.ts";
import { Rules, RulesChange, RuleTest, RuleTestReport } from "../../protocol/api/rules.ts";
import type { Architecture } from "../../protocol/architecture.ts";
import { requiredText } from "../../protocol/text.ts";
import type { Tx } from "../../store/store.ts";
import { route } from "../route.ts";

export const ruleRoutes = [
  route(
    "GET /projects/:id/rules",
    {
      summary: "Read the Guard's rules and protections",
      access: "viewer",
      versioned: readRulesYaml,
      reply: Rules,
    },
    ({ store, params }) => readRules(store, params.id),
  ),

  route(
    "PUT /projects/:id/rules",
    {
      summary: "Replace the Guard's rules, or change its protections",
      access: "owner",
      versioned: readRulesYaml,
      audit: "rules.changed",
      subject: (reader, { id }) => readRules(reader, id),
      body: RulesChange,
      reply: Rules,
    },
    async ({ store, command, params, body }) => {
      const model = await readArchitecture(store, params.id);
      assertFlawless(flawsInChange(body, model, (await readRules(store, params.id)).rules));
      return command((tx) => save(tx, params.id, body, model));
    },
  ),

  route(
    "GET /projects/:id/rules/yaml",
    {
      summary: "Export the rules as YAML",
      access: "viewer",
      versioned: readRulesYaml,
      reply: "application/yaml",
    },
    async ({ store, params, http }) => {
      return http.body(await readRulesYaml(store, params.id), 200, {
        "Content-Type": "application/yaml; charset=utf-8",
      });
    },
  ),

  route(
    "PUT /projects/:id/rules/yaml",
    {
      summary: "Replace the rules with the YAML file in the body",
      access: "owner",
      versioned: readRulesYaml,
      audit: "rules.changed",
      subject: (reader, { id }) => readRules(reader, id),
      query: z.object({ file: requiredText(1_000).default("rules.yaml") }),
      upload: "application/yaml",
      reply: Rules,
    },
    async ({ store, command, params, query, bytes }) => {
      const model = await readArchitecture(store, params.id);
      const { value, source } = rulesFromYaml(bytes, query.file, (change) => flawsInChange(change, model));
      return command((tx) => save(tx, params.id, value, model, source));
    },
  ),

  route(
    "POST /projects/:id/rule-tests",
    {
      summary: "Try a rule on pasted text or on the repository",
      access: "owner",
      body: RuleTest,
      reply: RuleTestReport,
    },
    async ({ store, caches, params, body, signal }) => {
      const model = await readArchitecture(store, params.id);
      assertFlawless(within(["rule"], flawsInRule(body.rule, model)));
      return testRule(body, { store, cache: caches.of(params.id), projectId: params.id, model, signal });
    },
  ),
];

/** The change was checked against `model`, which someone may have replaced since. */
async function save(
  tx: Tx,
  projectId: string,
  change: RulesChange,
  model: Architecture,
  source?: string,
): Promise<Rules> {
  await lockProject(tx, projectId);
  assertFlawless(rulesBrokenBy(change.rules ?? [], model, await readArchitecture(tx, projectId)));
  return saveRules(tx, projectId, { content: change.rules, protections: change.protections, source });
}
