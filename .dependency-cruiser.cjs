/** Each folder of `src` imports only from those after it, types included. */
const LAYERS = [
  "cli doctor app.ts config.ts messages.ts http",
  "retention schedules feedback notifications metrics",
  "worker drivers delivery review runs usage",
  "drafting memory guard architecture checks checkout connectors projects agents forges models accounts",
  "workspace git threads store net protocol",
].flatMap((line) => line.split(" "));

const anyOf = (names) => `^src/(${names.join("|")})(/|$)`;
const rule = (name, from, to) => ({ name, severity: "error", from, to });

module.exports = {
  forbidden: [
    ...LAYERS.slice(1).map((layer, index) =>
      rule("imports-point-down", { path: anyOf([layer]) }, { path: anyOf(LAYERS.slice(0, index + 1)) }),
    ),
    rule("every-folder-has-a-layer", { path: "^src/", pathNot: anyOf(LAYERS) }, {}),
    rule(
      "protocol-needs-only-zod",
      { path: "^src/protocol/" },
      { pathNot: "^(src/protocol/|node_modules/zod/)" },
    ),
    rule(
      "the-log-knows-no-request",
      { path: "^src/protocol/", pathNot: "^src/protocol/api/" },
      { path: "^src/protocol/api/" },
    ),
    rule(
      "drivers-are-apart",
      { path: "^src/drivers/([^/]+)" },
      { path: "^src/drivers/(builtin|acp|sample)/", pathNot: "^src/drivers/$1/" },
    ),
    rule("server-never-imports-the-page", { path: "^src/" }, { path: "^(web|test)/" }),
    rule(
      "page-takes-only-types-from-the-server",
      { path: "^web/" },
      { path: "^src/", pathNot: "^src/protocol/", dependencyTypesNot: ["type-only"] },
    ),
    rule("no-cycles-on-the-server", { path: "^src/" }, { circular: true }),
    rule("no-cycles", {}, { circular: true, viaOnly: { dependencyTypesNot: ["type-only"] } }),
  ],
  options: {
    exclude: "\\.test\\.ts$",
    doNotFollow: "node_modules",
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "node", "default"] },
  },
};
