import { expect, it } from "vitest";
import { identityOf, parseHosted } from "./remote-address.ts";

it.each([
  "git@github.com:acme/widgets.git",
  "ssh://git@ssh.github.com:443/acme/widgets",
  "https://user:secret@GitHub.com/acme/widgets/",
  "http://github.com/acme/widgets.git",
])("reaches %s over HTTPS, with no password", (address) => {
  expect(parseHosted(address)).toEqual({
    host: "github.com",
    name: "acme/widgets",
    url: "https://github.com/acme/widgets.git",
  });
  expect(identityOf(address)).toBe(identityOf("https://github.com/Acme/Widgets"));
});

it.each(["https://github.com@example.com/acme/widgets", "git@example.com:github.com/widgets"])(
  "does not take %s for GitHub",
  (address) => {
    expect(parseHosted(address)?.host).toBe("example.com");
  },
);

it.each(["/srv/git/a:b.git", "../widgets", "file:///srv/widgets.git"])("takes %s for a path", (address) => {
  expect(parseHosted(address)).toBeUndefined();
});
