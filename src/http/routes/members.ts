import {
  addMember,
  changeRole,
  getMember,
  listMembers,
  type MemberKey,
  removeMember,
} from "../../accounts/members.ts";
import { Member, MemberChange, MemberInput } from "../../protocol/members.ts";
import { listOf, type ReadSubject, route } from "../route.ts";

function keyOf({ id, userId }: { id: string; userId: string }): MemberKey {
  return { projectId: id, userId };
}

const subject: ReadSubject<"/:id/:userId"> = (reader, params) => getMember(reader, keyOf(params));

export const memberRoutes = [
  route(
    "GET /projects/:id/members",
    { summary: "List a project's members", access: "viewer", reply: listOf(Member) },
    async ({ store, params }) => ({ items: await listMembers(store, params.id) }),
  ),

  route(
    "POST /projects/:id/members",
    {
      summary: "Add a person who has an account",
      access: "owner",
      audit: "member.added",
      body: MemberInput,
      reply: Member,
      status: 201,
    },
    ({ command, params, body }) => command((tx) => addMember(tx, params.id, body)),
  ),

  route(
    "GET /projects/:id/members/:userId",
    { summary: "Read a member", access: "viewer", reply: Member },
    ({ store, params }) => getMember(store, keyOf(params)),
  ),

  route(
    "PATCH /projects/:id/members/:userId",
    {
      summary: "Change a member's role",
      access: "owner",
      audit: "member.changed",
      subject,
      body: MemberChange,
      reply: Member,
    },
    ({ command, params, body }) => command((tx) => changeRole(tx, keyOf(params), body.role)),
  ),

  route(
    "DELETE /projects/:id/members/:userId",
    { summary: "Remove a member, and end their streams", access: "owner", audit: "member.removed", subject },
    ({ command, wakeups, params }) => command((tx) => removeMember(tx, wakeups, keyOf(params))),
  ),
];
