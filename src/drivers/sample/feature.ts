import type { RunState } from "../../protocol/run/state.ts";
import { oneLine } from "./turn.ts";

// The code that the script writes for the sample's task.

/** The work that a step of the plan stands for. */
export interface Job {
  title: string;
  paths: string[];
  /** Files that other jobs write, and without which this one would leave the code broken. */
  needs?: string[];
  /** `note` gives the reviewer's detail for the step, as a line that begins as asked. */
  moves(decimals: number, note: (start: string) => string): Move[];
  /** A line for the outcome. */
  result: string;
}

/** One write, which is owed for as long as the file holds `from`. With none, it creates the file. */
export interface Move {
  say: string;
  path: string;
  from?: string;
  to: string;
}

export const UNITS = "src/core/units.js";
export const TESTS = "test/units.test.js";
export const CHANGELOG = "CHANGELOG.md";
const ROUTES = "src/api/routes.js";

const DECIMALS = new Map([
  ["One, as in printed tide tables", 1],
  ["Two, the same as metres", 2],
  ["None, whole feet are enough", 0],
]);
export const DECIMALS_QUESTION = {
  question: "Heights in metres have two decimals. How many should a height in feet have?",
  options: [...DECIMALS.keys()],
};
export const ASSUMED_DECIMALS = 1;

/** The option that was picked, or else the first digit in the answer. */
export function decimalsAsked({ questions }: RunState): number | undefined {
  const answer = questions[0]?.answer?.text ?? "";
  const [digit] = /\d/.exec(answer) ?? [];
  return digit === undefined ? DECIMALS.get(answer) : Number(digit);
}

export function movesOf(job: Job, state: RunState, detail?: string): Move[] {
  const note = (start: string): string => (detail ? `${start}${oneLine(detail)}\n` : "");
  return job.moves(decimalsAsked(state) ?? ASSUMED_DECIMALS, note);
}

/** The script leaves these for a reviewer to find. It knows them by the line, whatever is said about it. */
export const FLAWS = [
  {
    from: "= 3.28;",
    to: "= 3.28084;",
    why: "3.28 is rounded. A foot is exactly 0.3048 m, which gives 3.28084.",
  },
  { from: '"Unknown unit"', to: '"Use unit=m or unit=ft"', why: "This turns down any unit but m and ft." },
  { from: '?? "m"', to: '|| "m"', why: "With no unit, clients get metres, as they always did." },
];

const conversion: Job = {
  title: "Add a conversion from metres to feet",
  paths: [UNITS],
  result: `Added \`convert\` in ${UNITS}.`,
  moves(decimals, note) {
    const source = (check: string): string => `${note("// ")}const FEET_PER_METRE = 3.28;
const FEET_DECIMALS = ${decimals};

export const UNITS = ["m", "ft"];

/** A height in metres, in the unit that was asked for. */
export function convert(metres, unit) {
${check}  if (unit === "m") return metres;
  const feet = metres * FEET_PER_METRE;
  return Number(feet.toFixed(FEET_DECIMALS));
}
`;
    return [
      {
        say: "First the conversion, which can also turn down an unknown unit with the API's own error. Press **Pause** whenever I go too fast.",
        path: UNITS,
        to: `import { HttpError } from "../api/errors.js";\n\n${source("  if (!UNITS.includes(unit)) throw new HttpError(400);\n")}`,
      },
      {
        say: "The Guard blocked that write, and it never reached the file. Core may not import from the API, so I am leaving that check to the route.",
        path: UNITS,
        to: source(""),
      },
    ];
  },
};

const route: Job = {
  title: "Accept a unit in GET /tides",
  paths: [ROUTES],
  needs: [UNITS],
  result: "`GET /tides` takes `unit=m` or `unit=ft`. Metres stay the default, and any other unit gets a 400.",
  moves: (_decimals, note) => [
    {
      say: "The route reads the unit and checks it. Metres stay the default, so no client breaks.",
      path: ROUTES,
      from: 'import { HttpError } from "./errors.js";\n\n/** GET /tides?harbour=dover */\nexport function getTides(query) {\n',
      to: `import { convert, UNITS } from "../core/units.js";
import { HttpError } from "./errors.js";

/** GET /tides?harbour=dover&unit=ft */
export function getTides(query) {
${note("  // ")}  const unit = query.get("unit") ?? "m";
  if (!UNITS.includes(unit)) throw new HttpError(400, "Unknown unit");

`,
    },
    {
      say: "Now it converts each height, and names the unit in its reply.",
      path: ROUTES,
      from: "  return { harbour, tides };",
      to: "  const inUnit = (tide) => ({ ...tide, height: convert(tide.height, unit) });\n  return { harbour, unit, tides: tides.map(inUnit) };",
    },
  ],
};

const tests: Job = {
  title: "Test the conversion",
  paths: [TESTS],
  needs: [UNITS],
  result: "Added tests of the conversion.",
  moves: (decimals, note) => [
    {
      say: "Two tests: metres pass through, and feet are rounded.",
      path: TESTS,
      to: `import assert from "node:assert/strict";
import { test } from "node:test";
import { convert } from "../src/core/units.js";

${note("// ")}test("leaves metres as they are", () => {
  assert.equal(convert(6.42, "m"), 6.42);
});

test("rounds feet", () => {
  assert.equal(convert(2, "ft"), ${Number((2 * 3.28).toFixed(decimals))});
});
`,
    },
  ],
};

const readme: Job = {
  title: "Describe the option in the README",
  paths: ["README.md"],
  needs: [UNITS, ROUTES],
  result: "The README describes the option.",
  moves: (_decimals, note) => [
    {
      say: "The README says that heights are always in metres, which is no longer true.",
      path: "README.md",
      from: "Heights are always in metres.\n",
      to: `Heights are in metres. Add \`unit=ft\` for feet:\n\n    curl "localhost:8080/tides?harbour=dover&unit=ft"\n${note("\n")}`,
    },
  ],
};

const PACKAGE = { name: "tides", version: "1.1.0" };

const release: Job = {
  title: "Raise the version",
  paths: ["package.json", "package-lock.json"],
  needs: [UNITS, ROUTES],
  result: "The version is 1.1.0.",
  moves: () => [
    { say: "A new option is a minor version.", path: "package.json", from: '"1.0.0"', to: '"1.1.0"' },
    {
      say: "A release needs a lock file. Nobody wants to read one, so it starts folded.",
      path: "package-lock.json",
      to: `${JSON.stringify({ ...PACKAGE, lockfileVersion: 3, packages: { "": PACKAGE } }, null, 2)}\n`,
    },
  ],
};

/** The first plan forgets this, so that its write is held. */
export const FORGOTTEN_JOB: Job = {
  title: "Add a line to the changelog",
  paths: [CHANGELOG],
  needs: [UNITS, ROUTES],
  result: "The changelog has a line for it.",
  moves: (_decimals, note) => [
    {
      say: "AGENTS.md asks for a line in the changelog.",
      path: CHANGELOG,
      from: "## Unreleased\n\n",
      to: `## 1.1.0\n\n- \`unit=ft\` gives heights in feet.\n${note("  ")}`,
    },
  ],
};

export const PLANNED_JOBS = [conversion, route, tests, readme, release];
