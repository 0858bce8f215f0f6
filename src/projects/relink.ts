import { z } from "zod";
import { parseRepositoryUrl } from "../git/address.ts";
import type { User } from "../protocol/accounts.ts";
import { hostOf } from "../protocol/forge-facts.ts";
import { Problem } from "../protocol/problem.ts";
import type { RepositoryInput } from "../protocol/settings.ts";
import type { Reader } from "../store/store.ts";
import { say } from "./messages.ts";
import { listProjects } from "./projects.ts";
import { type Repository, toRepository } from "./repository.ts";

// Changing a project's repository: what is carried over, and what someone who is not an admin may choose.

type Addresses = Pick<RepositoryInput, "url" | "apiUrl">;

/** The project before the change. */
interface Current {
  saved: Repository | undefined;
  /** Whether it has a set-up command, which runs the base branch's code. */
  hasSetup: boolean;
}

const AddressPatch = z.object({ url: z.string().optional(), apiUrl: z.string().nullish() }).catch({});

/** What a patch is applied to. A token or an App stays with its repository, and a forge with its host. */
export function carriedOver(patch: unknown, saved: Repository): Partial<Repository> {
  const { url: given = saved.url, apiUrl = saved.apiUrl } = AddressPatch.parse(patch);
  const { url } = parseRepositoryUrl(given);
  if (hostOf(url) !== hostOf(saved.url)) return { baseBranch: saved.baseBranch };
  const kept = saved.forgeUnknown ? { ...saved, forge: undefined } : saved;
  return isSamePlace(saved, { url, apiUrl: apiUrl ?? undefined })
    ? kept
    : { ...kept, token: undefined, githubApp: undefined };
}

/** The repository as it may be saved by this person. Makes no request. */
export async function vetRepository(
  reader: Reader,
  user: User,
  current: Current,
  input: RepositoryInput,
): Promise<Repository> {
  const { saved } = current;
  const chosen = toRepository(input);
  if (!user.isAdmin) assertOwnerMayChoose(current, chosen);
  if (saved && isSamePlace(saved, chosen)) return { ...chosen, publicOnly: saved.publicOnly };
  return user.isAdmin || (await isVouchedFor(reader, chosen)) ? chosen : { ...chosen, publicOnly: true };
}

/** Where git and the forge's API are reached over http(s). */
export function originsOf({ url, apiUrl }: Addresses): string[] {
  const addresses = parseRepositoryUrl(url).kind === "http" ? [url, apiUrl] : [apiUrl];
  return addresses.flatMap((address) => (address ? new URL(address).origin : []));
}

function assertOwnerMayChoose({ saved, hasSetup }: Current, chosen: Repository): void {
  const isAnother = chosen.url !== saved?.url;
  if (isAnother && parseRepositoryUrl(chosen.url).kind !== "http") {
    throw new Problem("forbidden", say("project.local_admin_only"));
  }
  if ((isAnother || chosen.baseBranch !== saved?.baseBranch) && hasSetup) {
    throw new Problem("forbidden", say("project.setup_admin_only"));
  }
}

/** An admin vouches for an origin by linking it to any project. */
async function isVouchedFor(reader: Reader, addresses: Addresses): Promise<boolean> {
  const vouched = (await listProjects(reader)).flatMap(({ repository }) =>
    repository && !repository.publicOnly ? originsOf(repository) : [],
  );
  return originsOf(addresses).every((origin) => vouched.includes(origin));
}

function isSamePlace(a: Addresses, b: Addresses): boolean {
  return a.url === b.url && a.apiUrl === b.apiUrl;
}
