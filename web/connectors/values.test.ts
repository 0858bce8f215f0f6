import { expect, it } from "vitest";
import { patchOf, valuesOf } from "./values.ts";

const GITHUB = { kind: "github", gitUrl: "https://github.com", apiUrl: "https://api.github.com" } as const;

it("does not carry the forge that GitHub's address implied over to another address", () => {
  const hosted = valuesOf({ url: "https://api.githubcopilot.com/mcp/", forge: GITHUB });
  expect(patchOf({ ...hosted, url: "https://example.com/mcp" }).forge).toBeNull();
  expect(patchOf(valuesOf({ url: "https://example.com/mcp", forge: GITHUB })).forge).toEqual(GITHUB);
});

it("sends untouched arguments back as they came, and edited ones by the line", () => {
  const args = ["-e", "first\nsecond", ""];
  const values = valuesOf({ command: "/bin/tool", args });
  expect(patchOf(values, args).args).toEqual(args);
  expect(patchOf({ ...values, args: "--root\n/srv/my files\n" }, args).args).toEqual([
    "--root",
    "/srv/my files",
  ]);
});

it("clears what belongs to the other transport", () => {
  const program = valuesOf({ command: "/bin/tool", args: ["--stdio"], envNames: ["KEY"] });
  expect(patchOf({ ...program, transport: "http" })).toMatchObject({ command: null, args: null, env: null });
  const endpoint = valuesOf({ url: "https://example.com/mcp", hasToken: true });
  expect(patchOf({ ...endpoint, transport: "stdio" })).toMatchObject({ url: null, token: null });
});
