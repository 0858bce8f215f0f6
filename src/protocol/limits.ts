const KB = 1024;
const MB = 1024 * KB;

/** The limits of a request and of a run. Rules, checks and the like keep their own. */
export const LIMITS = {
  requestBytes: 2 * MB,
  /** With the address and its query. */
  headerBytes: 16 * KB,
  socketMessageBytes: KB,
  /** Of objects and lists within one another. */
  jsonDepth: 64,
  jsonValues: 250_000,
  taskChars: 50_000,
  messageChars: 10_000,
  instructionsChars: 20_000,
  passwordMinChars: 12,
  tokenDays: 365,
  planSteps: 12,
  questionsPerRun: 5,
  commentLines: 500,
  /** The largest file that the agent reads or writes. */
  fileBytes: 10 * MB,
  /** The largest that it moves or deletes. The log keeps a copy. */
  unopenedFileBytes: 100 * MB,
  /** What one tool result may add to the conversation. */
  toolResultChars: 40_000,
  toolResultLineChars: 2_000,
  /** Past either of these a diff is shown in full only on request. */
  diffLines: 600,
  diffFileBytes: 128 * KB,
} as const;

/** The share of a monthly budget at which its project's channels are warned. */
export const BUDGET_WARNING_AT = 0.8;
