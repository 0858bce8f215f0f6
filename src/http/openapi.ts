import { z } from "zod";
import { version } from "../../package.json";
import type { Access } from "./access.ts";
import { ProblemDetails } from "./problems.ts";
import type { Route } from "./route.ts";

/** OpenAPI 3.1 uses JSON Schema as it is, so the document comes straight from the routes' schemas. */
export function describeApi(routes: readonly Route[]): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const route of routes) {
    const path = route.path.replace(/:(\w+)/g, "{$1}");
    paths[path] = { ...paths[path], [route.method.toLowerCase()]: operationOf(route) };
  }
  return {
    openapi: "3.1.0",
    info: { title: "Ridealong", version },
    servers: [{ url: "/api/v1" }],
    security: [{ token: [] }],
    paths,
    components: {
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
      responses: {
        Problem: {
          description: "What went wrong and how to fix it (RFC 9457)",
          content: { "application/problem+json": { schema: schemaOf(ProblemDetails, "output") } },
        },
      },
    },
  };
}

const WHO: Record<Access, string> = {
  anyone: "Needs no sign-in.",
  signed_in: "For anyone who is signed in.",
  viewer: "Needs the viewer role in the project, or more.",
  editor: "Needs the editor role in the project, or more.",
  owner: "Needs the owner role in the project.",
  admin: "For admins only.",
};

function operationOf(route: Route): object {
  const { method, path, summary, access, audit, query, body, upload, reply, status, versioned } = route;
  const text = { type: "string" };
  const { properties = {}, required = [] } = query ? schemaOf(query, "input") : {};
  const content =
    typeof reply === "string"
      ? { [reply]: {} }
      : reply && { "application/json": { schema: schemaOf(reply, "output") } };
  return {
    summary,
    description: WHO[access],
    "x-access": access,
    "x-scope": access === "anyone" ? undefined : route.scope,
    "x-audit": audit,
    security: access === "anyone" ? [] : undefined,
    tags: [path.split("/")[1]],
    parameters: [
      ...[...path.matchAll(/:(\w+)/g)].map(([, name]) => ({
        name,
        in: "path",
        required: true,
        schema: text,
      })),
      ...Object.entries(properties).map(([name, schema]) => ({
        name,
        in: "query",
        required: required.includes(name),
        schema,
      })),
      ...(method === "GET" || access === "anyone"
        ? []
        : [{ name: "Idempotency-Key", in: "header", schema: text }]),
      ...(versioned && method !== "GET" ? [{ name: "If-Match", in: "header", schema: text }] : []),
    ],
    requestBody: upload
      ? { content: { [upload]: {} } }
      : body && { content: { "application/json": { schema: schemaOf(body, "input") } } },
    responses: {
      [reply ? (status ?? 200) : 204]: {
        description: "Done",
        headers: versioned && method === "GET" ? { ETag: { schema: text } } : undefined,
        content,
      },
      default: { $ref: "#/components/responses/Problem" },
    },
  };
}

function schemaOf(schema: z.ZodType, io: "input" | "output"): z.core.JSONSchema.BaseSchema {
  const { $schema: _dialect, ...rest } = z.toJSONSchema(schema, {
    io,
    // Replies gain fields over time, and a client generated from this must not refuse them.
    override({ jsonSchema }) {
      if (jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
    },
  });
  return rest;
}
