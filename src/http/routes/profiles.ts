import { createProfile, getProfile, listProfiles, updateProfile } from "../../projects/profiles.ts";
import { Profile, ProfileInput } from "../../protocol/settings.ts";
import { discardSetting } from "../../retention/discard.ts";
import { lockRow } from "../../store/locks.ts";
import { MergePatch, patched } from "../merge-patch.ts";
import { listOf, type ReadSubject, route } from "../route.ts";
import { row } from "../versions.ts";

const subject: ReadSubject<"/:id"> = (reader, { id }) => getProfile(reader, id);

const versioned = row("profiles");

export const profileRoutes = [
  route(
    "GET /profiles",
    { summary: "List profiles", access: "signed_in", reply: listOf(Profile) },
    async ({ store }) => ({
      items: await listProfiles(store),
    }),
  ),

  route(
    "POST /profiles",
    {
      summary: "Add a profile",
      access: "admin",
      audit: "profile.created",
      body: ProfileInput,
      reply: Profile,
      status: 201,
    },
    ({ command, body }) => command((tx) => createProfile(tx, body)),
  ),

  route(
    "GET /profiles/:id",
    { summary: "Read a profile", access: "signed_in", versioned, reply: Profile },
    ({ store, params }) => getProfile(store, params.id),
  ),

  route(
    "PATCH /profiles/:id",
    {
      summary: "Change a profile, for runs yet to start",
      access: "admin",
      versioned,
      audit: "profile.changed",
      subject,
      body: MergePatch,
      reply: Profile,
    },
    ({ command, params, body }) =>
      command(async (tx) => {
        await lockRow(tx, "profiles", params.id);
        return updateProfile(tx, params.id, patched(ProfileInput, await getProfile(tx, params.id), body));
      }),
  ),

  route(
    "DELETE /profiles/:id",
    { summary: "Delete a profile that no live run uses", access: "admin", audit: "profile.deleted", subject },
    ({ command, params }) => command((tx) => discardSetting(tx, "profile", params.id)),
  ),
];
