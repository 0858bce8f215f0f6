import { expect, it } from "vitest";
import { nameOf, patchOf, valuesOf, withUrl } from "./repository.ts";

const hosted = valuesOf({ url: "https://git.example/acme/shop", forge: "gitea", hasToken: true });

it.each([
  "https://git.example/acme/shop.git",
  "https://git.example/acme/shop/",
  "git@git.example:shop.git",
  "/srv/shop/.git",
  " C:\\code\\shop ",
])("suggests a project's name from %s", (url) => {
  expect(nameOf(url)).toBe("shop");
});

it("keeps a stored token unless it is replaced or removed", () => {
  const tokens = ["", " new ", null].map((token) => patchOf({ ...hosted, token }).token);
  expect(tokens).toEqual([undefined, "new", null]);
});

it("does not send what a local path hides", () => {
  const values = {
    ...hosted,
    url: "/srv/shop",
    forge: "",
    apiUrl: "https://git.example",
    token: "typed",
  } as const;
  expect(patchOf(values)).toMatchObject({ forge: null, apiUrl: null, token: null });
});

it("detects the forge again when a URL replaces a local path", () => {
  const local = valuesOf({ url: "/srv/shop", forge: "git", hasToken: false });
  expect(patchOf({ ...local, url: hosted.url }).forge).toBeNull();
});

it("leaves the forge and its API address behind on their host, and finds them there again", () => {
  const saved = { ...hosted, apiUrl: "https://git.example/api/v1" };
  const moved = withUrl(saved, "https://github.com/acme/shop", saved);
  expect(patchOf(moved)).toMatchObject({ forge: null, apiUrl: null });
  expect(withUrl({ ...moved, forge: "gitlab" }, "https://lab.example/shop", saved).forge).toBe("gitlab");
  expect(withUrl(moved, saved.url, saved)).toEqual(saved);
  expect(withUrl(saved, "https://git.example/acme/cart", saved).apiUrl).toBe(saved.apiUrl);
});
