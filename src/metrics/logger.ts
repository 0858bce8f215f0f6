import { type DestinationStream, type Logger, pino } from "pino";
import { maskSecrets } from "../guard/secrets.ts";
import { redact } from "../net/redact.ts";

const CAUSES_TOLD = 5;

interface Settings {
  logLevel: string;
  databaseUrl?: string;
  env: NodeJS.ProcessEnv;
}

/** JSON lines, each with a level's name and an ISO time. */
export function createLogger(settings: Settings, destination: DestinationStream = process.stderr): Logger {
  const secrets = secretsOf(settings);
  const clean = (text: string): string => maskSecrets(redact(text, secrets));
  return pino(
    {
      level: settings.logLevel,
      base: undefined,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
      serializers: { err: (error: unknown) => describeError(error, clean, CAUSES_TOLD) },
    },
    destination,
  );
}

/** Only these fields, because libraries hang requests, rows and connection settings on their errors. */
function describeError(error: unknown, clean: (text: string) => string, causes: number): object {
  if (!(error instanceof Error)) return { message: clean(String(error)) };
  return {
    type: error.name,
    code: "code" in error ? String(error.code) : undefined,
    message: clean(error.message),
    stack: error.stack && clean(error.stack),
    cause: error.cause && causes > 0 ? describeError(error.cause, clean, causes - 1) : undefined,
  };
}

function secretsOf({ databaseUrl, env }: Settings): (string | undefined)[] {
  const named = Object.entries(env).filter(([name]) => /(KEY|TOKEN|SECRET|PASSWORD)$/.test(name));
  return [databaseUrl, ...named.map(([, value]) => value)];
}
