export interface OidcSettings {
  issuer: string;
  clientId: string;
  clientSecret?: string;
  /** What the sign-in button calls the provider. */
  name: string;
  /** People with a verified email in these domains need no invitation. */
  domains: readonly string[];
}
