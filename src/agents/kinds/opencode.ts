import { type Kind, MUSL } from "./kind.ts";

const OFF = [
  "PROJECT_CONFIG",
  "DEFAULT_PLUGINS",
  "CLAUDE_CODE",
  "EXTERNAL_SKILLS",
  "MODELS_FETCH",
  "AUTOUPDATE",
  "LSP_DOWNLOAD",
];

export const opencode: Kind = {
  title: "opencode",
  speaks: ["anthropic", "openai", "openai-compatible"],
  args: ["acp"],
  termsUrl: "https://opencode.ai/legal/terms-of-service",
  release: {
    // opencode-ai only picks one of these, with a script that runs it outside any sandbox.
    package: `opencode-linux-${process.arch === "x64" ? "x64-baseline" : process.arch}${MUSL}`,
    version: "1.19.5",
    bin: "bin/opencode",
    megabytes: 205,
  },
  launch({ modelUrl: baseURL, token: apiKey, provider, model, reasoningEffort, ...sizes }) {
    const limit = { context: sizes.contextTokens ?? 200_000, output: sizes.maxOutputTokens ?? 16_000 };
    const options = provider === "anthropic" ? { effort: reasoningEffort } : { reasoningEffort };
    const config = {
      model: `ridealong/${model}`,
      small_model: `ridealong/${model}`,
      provider: {
        ridealong: {
          npm: `@ai-sdk/${provider}`,
          options: { baseURL, apiKey },
          models: { [model]: { limit, options } },
        },
      },
      permission: { "*": "allow", webfetch: "deny", websearch: "deny", question: "deny" },
      agent: { title: { disable: true }, summary: { disable: true } },
      snapshot: false,
      share: "disabled",
    };
    return {
      env: {
        OPENCODE_CONFIG_CONTENT: JSON.stringify(config),
        OPENCODE_PURE: "1",
        ...Object.fromEntries(OFF.map((name) => [`OPENCODE_DISABLE_${name}`, "1"])),
      },
      // Otherwise it tries at each start to fetch from npm what plugins need, though they are off.
      files: {
        ".config/opencode/node_modules/.keep": "",
        ".config/opencode/package-lock.json": JSON.stringify({
          packages: { "": { dependencies: { "@opencode-ai/plugin": "*" } } },
        }),
      },
    };
  },
};
