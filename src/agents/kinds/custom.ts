import type { Kind } from "./kind.ts";

export const custom: Kind = {
  title: "ACP",
  speaks: ["anthropic", "openai", "openai-compatible"],
  args: [],
  launch: ({ modelUrl, token, model }) => ({
    env: { RIDEALONG_MODEL_URL: modelUrl, RIDEALONG_MODEL_TOKEN: token, RIDEALONG_MODEL: model },
  }),
};
