import type { Gitea } from "../../gitea.ts";
import type { Remark } from "../state.ts";
import { accountOf } from "./accounts.ts";

/** Speaks on a pull request of a real Gitea, as one of the accounts that the stand-ins know. */
export function remarkOnGitea(gitea: Gitea, path: string) {
  return async (number: number, { by, body, on, pending }: Remark): Promise<void> => {
    const collaborator = await gitea.addCollaborator(path, by, accountOf(by).writes ? "write" : "read");
    // Only its own author is shown an unsent review, so the token's owner writes that one.
    const api = pending ? gitea.api : collaborator.api;
    if (!on) return void (await api("POST", `/repos/${path}/issues/${number}/comments`, { body }));

    const content =
      on === "review"
        ? { body }
        : {
            body: pending ? body : "",
            comments: [{ path: on.path, body, [on.removed ? "old_position" : "new_position"]: on.line }],
          };
    await api("POST", `/repos/${path}/pulls/${number}/reviews`, {
      event: pending ? "PENDING" : "COMMENT",
      ...content,
    });
  };
}
