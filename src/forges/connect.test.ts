import { describe, expect, it } from "vitest";
import { detectForge, locate } from "./address.ts";
import { assertForgeConfig, connectForge, gitCredentials } from "./connect.ts";

describe("finding the API", () => {
  it.each([
    ["github", "https://github.com/acme/widgets.git", "https://api.github.com"],
    ["github", "http://WWW.GitHub.com/acme/widgets/", "https://api.github.com"],
    ["github", "git@github.com:acme/widgets.git", "https://api.github.com"],
    ["github", "ssh://git@ssh.github.com:443/acme/widgets.git", "https://api.github.com"],
    ["github", "https://code.example.com:8443/acme/widgets", "https://code.example.com:8443/api/v3"],
    ["github", "octo@octo.ghe.com:acme/widgets.git", "https://api.octo.ghe.com"],
    ["gitlab", "https://gitlab.com/acme/widgets.git", "https://gitlab.com/api/v4"],
    ["gitlab", "ssh://git@code.example.com:2222/acme/widgets.git", "https://code.example.com/api/v4"],
    ["gitea", "http://127.0.0.1:3000/acme/widgets.git", "http://127.0.0.1:3000/api/v1"],
    ["gitea", "https://example.com/tools/git/acme/widgets.git", "https://example.com/tools/git/api/v1"],
    ["gitea", "git@example.com:acme/widgets.git", "https://example.com/api/v1"],
    ["bitbucket", "https://member@bitbucket.org/acme/widgets.git", "https://api.bitbucket.org/2.0"],
  ] as const)("derives it for %s from %s", (kind, url, apiUrl) => {
    expect(locate(kind, url, undefined)).toEqual({ apiUrl, path: "acme/widgets" });
  });

  it.each([
    ["gitea", "https://api.example.com", "https://api.example.com/api/v1"],
    ["gitea", "https://api.example.com/git/api/v1/", "https://api.example.com/git/api/v1"],
    ["gitlab", "https://api.example.com/", "https://api.example.com/api/v4"],
    ["gitlab", "https://api.example.com/api/v4", "https://api.example.com/api/v4"],
    ["github", "https://api.example.com", "https://api.example.com"],
    ["bitbucket", "https://api.bitbucket.org/", "https://api.bitbucket.org/2.0"],
    ["bitbucket", "https://api.example.com/proxy", "https://api.example.com/proxy"],
  ] as const)("reads the %s API address %s as %s", (kind, given, apiUrl) => {
    expect(locate(kind, "/srv/git/acme/widgets.git", given)).toEqual({ apiUrl, path: "acme/widgets" });
  });

  it("keeps GitLab's subgroups, and drops the sub-path that the API address shows", () => {
    const url = "https://example.com/lab/acme/web/widgets.git";
    expect(locate("gitlab", url, undefined).path).toBe("lab/acme/web/widgets");
    expect(locate("gitlab", url, "https://example.com/lab").path).toBe("acme/web/widgets");
    expect(locate("gitlab", "git@example.com:lab/widgets.git", "https://example.com/lab").path).toBe(
      "lab/widgets",
    );
    expect(locate("gitlab", url, "https://api.example.com", "acme/web/widgets").path).toBe(
      "acme/web/widgets",
    );
  });
});

describe("assertForgeConfig", () => {
  const url = "https://example.com/acme/widgets.git";

  it.each([
    [{ kind: "github", url: "https://github.com/acme" }, "owner/name"],
    [{ kind: "github", url: "https://github.com/acme/widgets/tree/main" }, "owner/name"],
    [{ kind: "gitlab", url: "https://gitlab.com/acme/widgets/-/tree/main" }, "owner/name"],
    [{ kind: "gitea", url: "https://example.com/acme/a%2F..%2Fb" }, "owner/name"],
    [{ kind: "gitea", url: "/srv/git/acme/widgets.git" }, "Give the API address"],
    [{ kind: "bitbucket", url }, "not Bitbucket Cloud"],
    [{ kind: "gitea", url, apiUrl: "example.com" }, "must be an http(s) address"],
    [{ kind: "gitea", url, apiUrl: "https://admin:password@example.com" }, "no user, password or query"],
    [{ kind: "gitea", url, token: "first\nsecond" }, "Copy it again"],
  ] as const)("refuses %j", (config, fix) => {
    expect(() => assertForgeConfig(config)).toThrow(
      expect.objectContaining({ kind: "invalid", message: expect.stringContaining(fix) }),
    );
  });

  it("accepts any address for plain git, which has no forge", () => {
    const config = { kind: "git", url: "/widgets" } as const;
    expect(() => assertForgeConfig(config)).not.toThrow();
    expect(connectForge(config)).toBeUndefined();
  });
});

describe("detectForge", () => {
  it.each([
    ["git@github.com:acme/widgets.git", "github"],
    ["https://octo.ghe.com/acme/widgets", "github"],
    ["ssh://git@altssh.gitlab.com:443/acme/widgets.git", "gitlab"],
    ["https://bitbucket.org/acme/widgets.git", "bitbucket"],
    ["https://codeberg.org/acme/widgets.git", "gitea"],
    ["https://github.com.example.com/acme/widgets.git", "git"],
    ["https://github.com@example.com/acme/widgets.git", "git"],
    ["/home/member/src/github.com/acme/widgets", "git"],
    ["C:\\src\\widgets", "git"],
    ["", "git"],
  ])("takes %j for %s", (url, kind) => {
    expect(detectForge(url)).toBe(kind);
  });
});

describe("gitCredentials", () => {
  const url = "https://example.com/acme/widgets.git";

  it.each([
    ["github", "secret\n", "x-access-token"],
    ["gitlab", "secret", "oauth2"],
    ["gitea", "secret", "oauth2"],
    ["bitbucket", "secret", "x-token-auth"],
    ["bitbucket", "bot@example.com:secret", "x-bitbucket-api-token-auth"],
    ["git", "secret", "git"],
    ["git", "deploy:secret", "deploy"],
  ] as const)("signs in to %s with %j as %s", (kind, token, username) => {
    expect(gitCredentials({ kind, url, token })).toEqual({ username, token: "secret" });
  });

  it("has none without a token", () => {
    expect(gitCredentials({ kind: "github", url, token: "" })).toBeUndefined();
  });
});

it("refuses an ssh host that no web address can have", () => {
  expect(() => connectForge({ kind: "gitlab", url: "ssh://a%/acme/widgets" })).toThrow("names no host");
});
