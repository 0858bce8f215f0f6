import { requireElement } from "../../architecture/describe.ts";
import { readArchitecture } from "../../architecture/store.ts";
import { deleteMemory, getMemory, listMemories, remember, updateMemory } from "../../memory/memories.ts";
import { lockProject } from "../../projects/projects.ts";
import { Memory, MemoryInput } from "../../protocol/memory.ts";
import { optionalText } from "../../protocol/text.ts";
import type { Reader } from "../../store/store.ts";
import { MergePatch, patched } from "../merge-patch.ts";
import { listOf, Paging, route } from "../route.ts";
import { row } from "../versions.ts";

const MemoryFilter = Paging.extend({
  query: optionalText(1_000).optional(),
});

const versioned = row("memories", "memoryId");

export const memoryRoutes = [
  route(
    "GET /projects/:id/memories",
    {
      summary: "List memories, newest first, or search them",
      access: "viewer",
      query: MemoryFilter,
      reply: listOf(Memory),
    },
    ({ store, params, query }) => listMemories(store, params.id, query),
  ),

  route(
    "POST /projects/:id/memories",
    {
      summary: "Add a memory, or confirm one that says the same",
      access: "editor",
      audit: "memory.created",
      body: MemoryInput,
      reply: Memory,
      status: 201,
    },
    ({ command, params, body }) =>
      command(async (tx) => {
        await lockProject(tx, params.id);
        return remember(tx, params.id, await withElementIds(tx, params.id, body));
      }),
  ),

  route(
    "GET /projects/:id/memories/:memoryId",
    { summary: "Read a memory", access: "viewer", versioned, reply: Memory },
    ({ store, params }) => getMemory(store, params.id, params.memoryId),
  ),

  route(
    "PATCH /projects/:id/memories/:memoryId",
    {
      summary: "Change a memory",
      access: "editor",
      versioned,
      audit: "memory.changed",
      body: MergePatch,
      reply: Memory,
    },
    ({ command, params, body }) =>
      command(async (tx) => {
        await lockProject(tx, params.id);
        const { content, kind, elements } = await getMemory(tx, params.id, params.memoryId);
        const input = patched(MemoryInput, { content, kind, elements }, body);
        return updateMemory(
          tx,
          params.id,
          params.memoryId,
          await withElementIds(tx, params.id, input, elements),
        );
      }),
  ),

  route(
    "DELETE /projects/:id/memories/:memoryId",
    { summary: "Delete a memory", access: "editor", audit: "memory.deleted" },
    ({ command, params }) => command((tx) => deleteMemory(tx, params.id, params.memoryId)),
  ),
];

/** A memory may stay `attached` to an element that has since left the model. */
async function withElementIds(
  reader: Reader,
  projectId: string,
  input: MemoryInput,
  attached: string[] = [],
): Promise<MemoryInput> {
  const model = await readArchitecture(reader, projectId);
  const elements = input.elements.map((name) =>
    attached.includes(name) ? name : requireElement(model, name).id,
  );
  return { ...input, elements };
}
