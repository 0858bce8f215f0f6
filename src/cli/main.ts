import { Command } from "commander";
import { description, version } from "../../package.json";
import { Problem } from "../protocol/problem.ts";
import { serveCommand } from "./serve.ts";

const program = new Command("ridealong").description(description).version(version).addCommand(serveCommand);

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof Problem)) throw error;
  console.error(`ridealong: ${error.message}`);
  process.exit(1);
}
