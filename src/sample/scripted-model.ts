import type { Model, ReplyPart } from "../models/model.ts";

/** The sample's model. It is a fixed program that sees only what any model sees. */
export const scriptedModel: Model = {
  async reply({ messages }) {
    const args = { path: "docs/setup.md", content: "# Local set-up\n" };
    const parts: ReplyPart[] =
      messages.length === 1
        ? [{ type: "call", id: "1", name: "write_file", arguments: JSON.stringify(args) }]
        : [{ type: "text", text: "Added a set-up guide." }];
    return { parts, stop: "complete", usage: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 } };
  },
};
