import { describe } from "vitest";
import { itKeepsTheForgeContract } from "../../test/support/forges/contract.ts";
import { standInSubject } from "../../test/support/forges/subject.ts";

describe.each(["github", "gitlab", "bitbucket"] as const)("the %s stand-in", (kind) => {
  itKeepsTheForgeContract(() => standInSubject(kind));
});
