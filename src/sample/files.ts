export const SAMPLE_TASK = "Document how to run the tide table service locally.";

export const SAMPLE_FILES: Record<string, string> = {
  "README.md": "# Tides\n\nA small service that answers with the day's tide table.\n",
};
