interface ForgeFacts {
  /** Its public hosts. Each is followed by the other names that it answers to. */
  hosts: [name: string, ...aliases: string[]][];
  /** Every host that ends in this is one too. */
  hostEnding?: string;
  hasIssues: boolean;
  /** A repository's path may be longer than `owner/name`. */
  hasGroups?: boolean;
}

const FACTS = {
  github: {
    hosts: [["github.com", "www.github.com", "ssh.github.com"]],
    hostEnding: ".ghe.com",
    hasIssues: true,
  },
  gitlab: {
    hosts: [["gitlab.com", "www.gitlab.com", "altssh.gitlab.com"]],
    hasIssues: true,
    hasGroups: true,
  },
  bitbucket: { hosts: [["bitbucket.org", "www.bitbucket.org", "altssh.bitbucket.org"]], hasIssues: false },
  gitea: { hosts: [["gitea.com"], ["codeberg.org"]], hasIssues: true },
  /** A plain remote or a local repository: it takes a branch, and has no pull requests. */
  git: { hosts: [], hasIssues: false, hasGroups: true },
} satisfies Record<string, ForgeFacts>;

type Kind = keyof typeof FACTS;

/** What both the server and the page know of each forge. The page loads this file, so it does without zod. */
export const FORGES: Record<Kind, ForgeFacts> = FACTS;
export const FORGE_KINDS = Object.keys(FACTS) as Kind[];

/** The host and port of a repository's address, as a URL or in scp's style. */
export function hostOf(address: string): string | undefined {
  return /^(?:\w+:\/\/)?(?:[^@/]*@)?([^/:]*(?::\d+)?)/.exec(address)?.[1];
}

/** The usual name of a public forge's host, from any of its names. */
export function publicHost(host: string): string | undefined {
  return FORGE_KINDS.flatMap((kind) => FORGES[kind].hosts).find((names) => names.includes(host))?.[0];
}

/** The forge that a host's name gives away. */
export function forgeOfHost(host: string): Kind | undefined {
  const name = host.toLowerCase().replace(/:\d+$/, "");
  return FORGE_KINDS.find((kind) => {
    const { hosts, hostEnding } = FORGES[kind];
    return hosts.flat().includes(name) || (hostEnding && name.endsWith(hostEnding));
  });
}
