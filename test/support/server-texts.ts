import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";

const SOURCE = join(import.meta.dirname, "../../src");

/** Beginnings of paths in src/ whose words never reach the page as a message, by who reads them instead. */
const UNSEEN = Object.values({
  agent: [
    /agent\/(prompts|tools|calls)/,
    /architecture\/(briefing|describe|edits|mentions|sections|terms)/,
    /checks\/(caps|confine|create-sandbox|fixes|run-check|setups|tail)/,
    /connectors\/(repository|result)/,
    /guard\/describe/,
    /models\/prompt/,
    /workspace\/(changes|edit|files|list|output|page|paths|resolve|search)/,
  ],
  operator: [
    /app|cli|config|doctor|metrics|retention/,
    /http\/(listen|metrics|openapi|page|sign-in\/oidc)/,
    /store\/(jobs|migrate|own-folder|store|wakeups)/,
    /store\/(postgres\/(copy|driver|open|peers|wakeups)|sqlite\/(backup|file|restore))/,
  ],
  repositoryOrChat: [
    /feedback\/task|forges\/text|notifications\/messages|protocol\/notes|sample/,
    /worker\/(notices|publish\/(intent|receipt)|starting-point)/,
  ],
  browserInItsOwnLanguage: [/http\/sign-in\/confirmation/],
  program: [
    /store\/(run-filters|sqlite\/group-commit)/,
    /architecture\/draft\/(layout|sources)|checks\/bubblewrap|workspace\/git\/tree/,
  ],
}).flatMap((paths) => paths.map(({ source }) => new RegExp(`^(${source})`)));

/** Calls whose arguments are for the log, the database, a schema's reader or a developer. */
const UNSEEN_CALL =
  /(\b(log|logger)\??\.\w+|\.(describe|select|where|having)|^eb|^(Type|Range)?Error|^RegExp)$/;
const HOLE = "◌";
const SENTENCE_BEFORE = /^◌ (?=◌|[A-Z][a-z])/;

function isUnseen(node: ts.Node): boolean {
  if (ts.isPropertyAssignment(node)) return node.name.getText() === "summary";
  return ts.isTaggedTemplateExpression(node) || ts.isTypeNode(node);
}

/** What an expression can say. A choice between literals gives a whole sentence for each, which translates better. */
function wordings(node: ts.Expression): string[] {
  if (ts.isStringLiteralLike(node)) return [node.text];
  if (!ts.isTemplateExpression(node)) return [HOLE];
  return node.templateSpans.reduce(
    (starts, { expression, literal }) =>
      starts.flatMap((start) => (choicesOf(expression) ?? [HOLE]).map((fill) => start + fill + literal.text)),
    [node.head.text],
  );
}

function choicesOf(node: ts.Node): string[] | undefined {
  if (!ts.isConditionalExpression(node)) return undefined;
  const { whenTrue, whenFalse } = node;
  return ts.isStringLiteral(whenTrue) && ts.isStringLiteral(whenFalse)
    ? [whenTrue.text, whenFalse.text]
    : undefined;
}

function* textsIn(node: ts.Node): Generator<string> {
  if (isUnseen(node) || (ts.isTemplateSpan(node) && choicesOf(node.expression))) return;
  if (ts.isStringLiteralLike(node) || ts.isTemplateExpression(node)) yield* wordings(node);
  const isCall = ts.isCallExpression(node) || ts.isNewExpression(node);
  const children: ts.Node[] = [];
  if (isCall && UNSEEN_CALL.test(node.expression.getText())) children.push(node.expression);
  else node.forEachChild((child) => void children.push(child));
  for (const child of children) yield* textsIn(child);
}

/** A value in front of a sentence is the sentence before it, which is translated on its own. */
function asKey(text: string): string {
  let next = 0;
  return text
    .replace(SENTENCE_BEFORE, "")
    .trim()
    .replaceAll(HOLE, () => `{${next++}}`);
}

/** Every text of the server's that may reach the page, with its values as {0}, {1}…, and the file that has it. */
export function serverTexts(): Map<string, string> {
  const files = readdirSync(SOURCE, { recursive: true, encoding: "utf8" })
    .filter((file) => /(?<!\.test)\.ts$/.test(file) && !UNSEEN.some((path) => path.test(file)))
    .sort();
  return new Map(
    files.flatMap((file) => {
      const code = readFileSync(join(SOURCE, file), "utf8");
      const tree = ts.createSourceFile(file, code, ts.ScriptTarget.Latest, true);
      return [...textsIn(tree)].map((text) => [asKey(text), `src/${file}`] as const);
    }),
  );
}

/** Two words in a row, or a word that follows a value, tell prose from names and formats. */
export function isProse(text: string): boolean {
  return /\b[A-Za-z]+,? [a-z]{2,}\b|\} [a-z]{4,}\b/.test(text);
}
