import type { EnvironmentKey } from "../protocol/settings.ts";

/** The variables that can seed a provider. A request never reads them: it uses only its provider's key. */
export const ENVIRONMENT_KEYS: readonly EnvironmentKey[] = [
  { kind: "anthropic", variable: "ANTHROPIC_API_KEY", name: "Anthropic", defaultModel: "claude-sonnet-5-5" },
  { kind: "openai", variable: "OPENAI_API_KEY", name: "OpenAI", defaultModel: "gpt-6.1-sol" },
  { kind: "google", variable: "GEMINI_API_KEY", name: "Google", defaultModel: "gemini-3.8-flash" },
];
