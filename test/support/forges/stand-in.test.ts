import { expect, it } from "vitest";
import { listRefs } from "./contract.ts";
import { standInSubject } from "./subject.ts";

it("serves git to the current token only, and to nobody in an outage", async () => {
  const { standIn, repository: earlier } = await standInSubject("bitbucket");
  expect(await listRefs(earlier)).toContain("refs/heads/main");

  standIn.token = "bot@example.com:rotated";
  await expect(listRefs(earlier)).rejects.toMatchObject({ code: 128 });
  expect(await listRefs(standIn.repository)).toContain("refs/heads/main");

  standIn.outage = true;
  await expect(listRefs(standIn.repository)).rejects.toMatchObject({ code: 128 });
});
