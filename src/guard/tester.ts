import { posix } from "node:path";
import { setImmediate as letOthersRun } from "node:timers/promises";
import type { RepositoryCache } from "../git/cache.ts";
import type { Snapshot } from "../git/snapshot.ts";
import { LINK, SUBMODULE } from "../git/snapshot.ts";
import { withBase } from "../projects/base-branch.ts";
import { getRepository, requireRepository } from "../projects/projects.ts";
import type { RuleTest, RuleTestReport } from "../protocol/api/rules.ts";
import type { Architecture } from "../protocol/architecture.ts";
import type { Reader } from "../store/store.ts";
import { decodeText, toLf } from "../workspace/text.ts";
import { createWorkspace } from "../workspace/workspace.ts";
import { type CompiledRule, compileRule, findingsOf } from "./compile-rule.ts";
import { loadGuard } from "./guard.ts";
import { createResolver } from "./imports/resolve.ts";
import type { Resolver } from "./imports/tree.ts";
import { typeOf } from "./rules/index.ts";
import { createScreen } from "./rules/pattern.ts";

const MAX_FINDINGS = 200;
const MAX_FILE_BYTES = 1024 * 1024;
const TIME_LIMIT_MS = 20_000;

interface Project {
  store: Reader;
  cache: RepositoryCache;
  projectId: string;
  model: Architecture;
  signal: AbortSignal;
}

/** What a rule would say if the pasted file, or every file on the base branch, were new. Nothing is saved. */
export async function testRule({ rule, file }: RuleTest, project: Project): Promise<RuleTestReport> {
  const { store, cache, projectId, model, signal } = project;
  const compiled = compileRule(rule, model, createScreen());
  const followsImports = typeOf(rule).reads === "imports";
  if (file && !(followsImports && (await getRepository(store, projectId)))) {
    return testText(compiled, file, createResolver({ paths: () => [], readText: async () => undefined }));
  }

  return withBase(cache, await requireRepository(store, projectId), signal, async (snapshot) => {
    const { isHidden } = await loadGuard(store, projectId, snapshot);
    const resolve = createResolver(createWorkspace(snapshot, { overlay: new Map(), isHidden }));
    return file
      ? testText(compiled, file, resolve)
      : testSnapshot(compiled, snapshot, { resolve, isHidden, signal });
  });
}

async function testText(
  compiled: CompiledRule,
  file: NonNullable<RuleTest["file"]>,
  resolve: Resolver,
): Promise<RuleTestReport> {
  const path = posix.join("/", file.path.replaceAll("\\", "/")).slice(1);
  if (!compiled.covers(path)) return { findings: [], filesChecked: 0, truncated: false };
  const findings = await findingsIn(compiled, path, toLf(file.content.replace(/^\ufeff/, "")), resolve);
  return report(findings, 1, false);
}

async function testSnapshot(
  compiled: CompiledRule,
  snapshot: Snapshot,
  { resolve, isHidden, signal }: { resolve: Resolver; isHidden(path: string): boolean; signal: AbortSignal },
): Promise<RuleTestReport> {
  const deadline = performance.now() + TIME_LIMIT_MS;
  const readsContent = typeOf(compiled.rule).reads !== "path";
  const findings: RuleTestReport["findings"] = [];
  let filesChecked = 0;
  let hasSkipped = false;
  for (const [path, entry] of snapshot.entries) {
    await letOthersRun(undefined, { signal });
    if (entry.mode === SUBMODULE || !compiled.covers(path)) continue;
    if (readsContent && (entry.mode === LINK || isHidden(path))) continue;
    if (findings.length > MAX_FINDINGS || performance.now() > deadline)
      return report(findings, filesChecked, true);
    if (readsContent && entry.size > MAX_FILE_BYTES) {
      hasSkipped = true;
      continue;
    }
    const text = readsContent ? (decodeText(await snapshot.read(entry)) ?? "") : "";
    findings.push(...(await findingsIn(compiled, path, text, resolve)));
    filesChecked++;
  }
  return report(findings, filesChecked, hasSkipped);
}

async function findingsIn(
  { rule, inspect }: CompiledRule,
  path: string,
  text: string,
  resolve: Resolver,
): Promise<RuleTestReport["findings"]> {
  const findings = await findingsOf(rule, () => inspect({ path, text, resolve }), MAX_FINDINGS + 1);
  return findings.map((finding) => ({ ...finding, path }));
}

function report(
  findings: RuleTestReport["findings"],
  filesChecked: number,
  hasSkipped: boolean,
): RuleTestReport {
  return {
    findings: findings.slice(0, MAX_FINDINGS),
    filesChecked,
    truncated: hasSkipped || findings.length > MAX_FINDINGS,
  };
}
