/** The host and port of a repository's address, as a URL or in scp's style. */
export function hostOf(address: string): string | undefined {
  return /^(?:\w+:\/\/)?(?:[^@/]*@)?([^/:]*(?::\d+)?)/.exec(address)?.[1];
}
