/** Fetch says only "fetch failed", and keeps the reason in `cause`. */
export function causeOf(error: unknown): unknown {
  return error instanceof Error && error.cause ? error.cause : error;
}
