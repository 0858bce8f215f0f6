// What a hidden test has to hand. It is loaded before any of the agent's code.
import { lstatSync, readdirSync, readFileSync, writeSync } from "node:fs";

const ANSWERS_FD = 3;

const texts = readdirSync(".", { recursive: true })
  .filter((path) => lstatSync(path).isFile())
  .map((path) => ({ path, text: readFileSync(path, "utf8") }));

export function filesWith(pattern) {
  return texts.filter(({ text }) => pattern.test(text)).map(({ path }) => path);
}

/** The kind of error that `work` throws, if it does. */
export function thrown(work) {
  try {
    work();
  } catch (error) {
    return error.name;
  }
}

export async function answer(id, expression) {
  try {
    writeSync(ANSWERS_FD, `${id} ${JSON.stringify(await expression())}\n`);
  } catch {
    // No answer is a wrong one.
  }
}
