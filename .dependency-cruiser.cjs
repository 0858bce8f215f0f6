/** Imports point down this list, never up. Folders on one line may use each other. */
const LAYERS = [
  ["cli/"],
  ["doctor/"],
  ["app\\.ts", "config\\.ts"],
  ["http/"],
  ["schedules/", "notifications/", "feedback/", "retention/", "metrics/"],
  ["worker/", "sample/"],
  ["agent/"],
  ["runs/"],
  [
    "guard/",
    "architecture/",
    "checks/",
    "connectors/",
    "forges/",
    "models/",
    "workspace/",
    "projects/",
    "accounts/",
  ],
  ["store/", "net/"],
  ["protocol/"],
];

const anyOf = (names) => `^src/(${names.join("|")})`;
const rule = (name, from, to) => ({ name, severity: "error", from, to });

module.exports = {
  forbidden: [
    ...LAYERS.slice(1).map((layer, index) =>
      rule("imports-point-down", { path: anyOf(layer) }, { path: anyOf(LAYERS.slice(0, index + 1).flat()) }),
    ),
    rule("every-folder-has-a-layer", { path: "^src/", pathNot: anyOf(LAYERS.flat()) }, {}),
    rule(
      "protocol-needs-only-zod",
      { path: "^src/protocol/" },
      { pathNot: "^(src/protocol/|node_modules/zod/)" },
    ),
    rule("server-never-imports-the-page", { path: "^src/" }, { path: "^(web|test)/" }),
    rule(
      "page-takes-only-types-from-the-server",
      { path: "^web/" },
      { path: "^src/", pathNot: "^src/protocol/", dependencyTypesNot: ["type-only"] },
    ),
    rule("no-cycles", {}, { circular: true, viaOnly: { dependencyTypesNot: ["type-only"] } }),
  ],
  options: {
    exclude: "\\.test\\.ts$",
    doNotFollow: "node_modules",
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "node", "default"] },
  },
};
