import { z } from "zod";
import { fromYaml } from "../../architecture/from-yaml.ts";
import {
  assertExportable,
  readArchitecture,
  readArchitectureYaml,
  ruleCheckOf,
  saveArchitecture,
} from "../../architecture/store.ts";
import { flawsOf } from "../../architecture/validate.ts";
import { draftArchitecture } from "../../drafting/draft.ts";
import { loadGuard } from "../../guard/guard.ts";
import { maskSecrets } from "../../guard/secrets.ts";
import { readMaskedArchitecture, readMaskedYaml, secretsIn } from "../../memory/model-secrets.ts";
import { withBase } from "../../projects/base-branch.ts";
import { getProject, requireRepository } from "../../projects/projects.ts";
import type { Flaw } from "../../projects/read-yaml.ts";
import { Architecture } from "../../protocol/architecture.ts";
import { Name } from "../../protocol/text.ts";
import { createWorkspace } from "../../workspace/workspace.ts";
import { type Call, type ReadSubject, route } from "../route.ts";

const FILE_NAME = "architecture.yaml";

const ValidArchitecture = Architecture.superRefine((model, context) => {
  for (const { path, message } of flawsOrSecretsIn(model))
    context.addIssue({ code: "custom", path, message: message.text, params: { said: message } });
});
const Upload = z.object({ file: Name.default(FILE_NAME).describe("What errors call the file.") });
const Draft = z.object({ yaml: z.string(), architecture: Architecture });

const subject: ReadSubject<"/:id"> = (reader, { id }) => readArchitecture(reader, id);

export const architectureRoutes = [
  route(
    "GET /projects/:id/architecture",
    {
      summary: "Read the architecture model",
      access: "viewer",
      versioned: readArchitectureYaml,
      reply: Architecture,
    },
    ({ store, params }) => readMaskedArchitecture(store, params.id),
  ),

  route(
    "PUT /projects/:id/architecture",
    {
      summary: "Replace the architecture model",
      access: "editor",
      versioned: readArchitectureYaml,
      audit: "architecture.changed",
      subject,
      body: ValidArchitecture,
      reply: Architecture,
    },
    async ({ command, params, body }) => {
      assertExportable(body);
      await command((tx) => saveArchitecture(tx, params.id, { content: body }));
      return body;
    },
  ),

  route(
    "GET /projects/:id/architecture/yaml",
    {
      summary: "Export the architecture model, with its comments",
      access: "viewer",
      versioned: readArchitectureYaml,
      reply: "application/yaml",
    },
    async ({ store, params, http }) => {
      return http.body(await readMaskedYaml(store, params.id), 200, {
        "Content-Type": "application/yaml; charset=utf-8",
        "Content-Disposition": `attachment; filename="${FILE_NAME}"`,
      });
    },
  ),

  route(
    "PUT /projects/:id/architecture/yaml",
    {
      summary: "Replace the architecture model with the YAML in the body",
      access: "editor",
      versioned: readArchitectureYaml,
      audit: "architecture.changed",
      subject,
      query: Upload,
      upload: "application/yaml",
      reply: Architecture,
    },
    async (call) => {
      const imported = await readUpload(call);
      await call.command((tx) => saveArchitecture(tx, call.params.id, imported));
      return imported.content;
    },
  ),

  route(
    "POST /projects/:id/architecture/preview",
    {
      summary: "Check the YAML in the body and give its model, saving nothing",
      access: "editor",
      query: Upload,
      upload: "application/yaml",
      reply: Architecture,
    },
    async (call) => (await readUpload(call)).content,
  ),

  route(
    "POST /projects/:id/architecture/draft",
    { summary: "Draft a model from the repository, saving nothing", access: "editor", reply: Draft },
    async ({ store, caches, params, signal }) => {
      const { name } = await getProject(store, params.id);
      const repository = await requireRepository(store, params.id);
      const { isHidden } = await loadGuard(store, params.id);
      return withBase(caches.of(params.id), repository, signal, (snapshot) =>
        draftArchitecture(createWorkspace(snapshot, { overlay: new Map(), isHidden }), { name, signal }),
      );
    },
  ),
];

async function readUpload({
  store,
  params,
  query,
  bytes,
}: Call<"/:id", z.infer<typeof Upload>>): Promise<ReturnType<typeof fromYaml>> {
  const rulesBrokenBy = await ruleCheckOf(store, params.id);
  const { content, source } = fromYaml(bytes, query.file, (model) => [
    ...flawsOrSecretsIn(model),
    ...rulesBrokenBy(model),
  ]);
  // The fields hold no secret, but a comment may.
  return { content, source: maskSecrets(source) };
}

/** Secrets come first, since other flaws quote the model. */
function flawsOrSecretsIn(model: Architecture): Flaw[] {
  const secrets = secretsIn(model);
  return secrets.length > 0 ? secrets : flawsOf(model);
}
