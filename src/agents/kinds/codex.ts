import { stringify } from "smol-toml";
import type { Kind } from "./kind.ts";

const CODEX = "0.177.4";
const PLATFORM = `linux-${process.arch}`;
const FEATURES_OFF = [
  "goals",
  "apps",
  "plugins",
  "image_generation",
  "hooks",
  "fast_mode",
  "multi_agent",
  "unbounded_connection_retries",
];

export const codex: Kind = {
  title: "Codex",
  speaks: ["openai"],
  args: [],
  node: 22,
  termsUrl: "https://openai.com/policies/services-agreement/",
  release: {
    package: "@agentclientprotocol/codex-acp",
    version: "2.14.1",
    bin: "dist/index.js",
    pins: { "@openai/codex": CODEX, [`@openai/codex-${PLATFORM}`]: `npm:@openai/codex@${CODEX}-${PLATFORM}` },
    megabytes: 420,
  },
  launch: ({ modelUrl, token, folder, model, reasoningEffort, contextTokens }) => ({
    env: { RIDEALONG_MODEL_TOKEN: token, NO_BROWSER: "1" },
    files: {
      ".codex/config.toml": stringify({
        model,
        model_provider: "ridealong",
        model_reasoning_effort: reasoningEffort,
        model_context_window: contextTokens,
        web_search: "disabled",
        project_doc_max_bytes: 0,
        features: Object.fromEntries(FEATURES_OFF.map((name) => [name, false])),
        // Trust would load the repository's own settings, with their hooks and servers.
        projects: { [folder]: { trust_level: "untrusted" } },
        model_providers: {
          ridealong: {
            name: "Ridealong",
            base_url: modelUrl,
            wire_api: "responses",
            env_key: "RIDEALONG_MODEL_TOKEN",
            stream_idle_timeout_ms: 3_600_000,
          },
        },
      }),
    },
    mode: "agent-full-access",
  }),
};
