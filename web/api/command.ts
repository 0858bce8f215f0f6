import { type UseMutationResult, useMutation } from "@tanstack/react-query";
import { useRef } from "react";
import { ApiError } from "./client.ts";

/** `crypto.randomUUID` is missing over plain HTTP. */
function randomKey(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * A mutation that acts once, however often it is retried after a lost answer: the same input goes
 * out under the same Idempotency-Key until the server has accepted or refused it.
 *
 *     const steer = useCommand((text: string, options) => api.post(path, { text }, options));
 */
export function useCommand<Input = void, Reply = unknown>(
  send: (input: Input, options: { idempotencyKey: string }) => Promise<Reply>,
  { onSuccess }: { onSuccess?: (reply: Reply, input: Input) => unknown } = {},
): UseMutationResult<Reply, Error, Input> {
  const unanswered = useRef<{ input: string | undefined; key: string }>(undefined);
  return useMutation({
    mutationFn: (input: Input) => {
      const json = JSON.stringify(input);
      if (!unanswered.current || unanswered.current.input !== json) {
        unanswered.current = { input: json, key: randomKey() };
      }
      return send(input, { idempotencyKey: unanswered.current.key });
    },
    onSuccess: (reply, input) => {
      unanswered.current = undefined;
      return onSuccess?.(reply, input);
    },
    onError: (error) => {
      const refused = error instanceof ApiError && error.status >= 400 && error.status < 500;
      if (refused) unanswered.current = undefined;
    },
  });
}
