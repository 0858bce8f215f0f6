import { describe, expect, it } from "vitest";
import { z } from "zod";
import { describeIssues, optionalText } from "../../src/protocol/text.ts";
import { remoteProblem } from "../../src/workspace/git/remote-problems.ts";
import { ENGLISH_ONLY } from "../../test/support/english-only.ts";
import { isProse, serverTexts } from "../../test/support/server-texts.ts";
import { assembled } from "./it/assembled.ts";
import { ITALIAN, inItalian } from "./italian.ts";
import { partsOf, valuesIn } from "./translate.ts";

describe("the Italian catalogue", () => {
  const texts = serverTexts();
  const unkeyed = [...texts.keys()].filter(
    (text) => isProse(text) && !(text in ITALIAN) && !ENGLISH_ONLY.includes(text),
  );
  // Where grammar depends on a value, keys spell it out: "The file name {0}…" for "The {0} name {1}…".
  const spelledOut = Object.keys(ITALIAN).filter((key) => !texts.has(key) && !(key in assembled));
  const spells = (key: string, text: string) => valuesIn(key, partsOf(text)) !== undefined;

  it("has every text that the server can show on the page", () => {
    const lines = unkeyed
      .filter((text) => !spelledOut.some((key) => spells(key, text)))
      .map((text) => `  ${JSON.stringify(text)}: "…", // ${texts.get(text)}\n`);
    const advice = "Translate these in web/messages/it/, or list them in test/support/english-only.ts";
    expect(lines.length, `${advice}:\n${lines.join("")}`).toBe(0);
  });

  it("has nothing that the server no longer says", () => {
    const stale = [
      ...spelledOut.filter((key) => !unkeyed.some((text) => spells(key, text))),
      ...ENGLISH_ONLY.filter((text) => !texts.has(text)),
    ];
    expect(stale, "Remove or reword these in web/messages/it/ or test/support/english-only.ts").toEqual([]);
  });

  it("keeps each value once, and is what each key translates to", () => {
    const holes = (text: string) => (text.match(/\{\d/g) ?? []).sort().join();
    const sample = (text: string) => text.replace(/\{(\d)(, \w+)?\}/g, "<$1>");
    const wrong = Object.entries(ITALIAN).filter(
      ([english, italian]) =>
        holes(english) !== holes(italian) || inItalian(sample(english)) !== sample(italian),
    );
    expect(wrong).toEqual([]);
  });
});

describe("a message in Italian", () => {
  it.each([
    [
      "The run reached its cost limit of $0.5. Continue it, or raise the limit in the profile.",
      "L'esecuzione ha raggiunto il limite di costo (0,5 $). Proseguila, oppure alza il limite nel profilo.",
    ],
    [
      "The provider answered 403: No. Go away. Check the API key in the provider's settings. It must be allowed to use this model.",
      "Il provider ha risposto 403: No. Go away. Controlla la chiave API nelle impostazioni del provider. Deve essere abilitata a usare questo modello.",
    ],
    [
      "Pushed, but no pull request could be opened. GitLab does not let the token do this in a/b. The token needs the api scope and the Developer role. GitLab said: title: must not be empty",
      "Il push è riuscito, ma non è stato possibile aprire una pull request. GitLab non consente al token di farlo in a/b. Il token deve avere l'ambito api e il ruolo Developer. Messaggio di GitLab: title: must not be empty",
    ],
    [
      "rules.yaml:2: rules.0.name: is missing; add it\nrules.yaml:4: Tabs are not allowed. Indent with spaces.",
      "rules.yaml:2: rules.0.name: manca; aggiungilo\nrules.yaml:4: Tabs are not allowed. Indenta con gli spazi.",
    ],
    [
      "Adapted so that every model accepts it: its references are written out; a recursive part is left open.",
      "Adattato perché ogni modello lo accetti: i suoi riferimenti sono espansi; una parte ricorsiva è lasciata libera.",
    ],
    ["$&{0}.env is protected. Ask Security first.", "$&{0}.env è protetto. Ask Security first."],
    ["Nobody has ever said this. Nor this.", "Nobody has ever said this. Nor this."],
  ])("translates the server's words and no others: %s", (english, italian) => {
    expect(inItalian(english)).toBe(italian);
  });

  it("quotes git as it spoke", () => {
    const said = "Denied. Branch main is protected. must be signed; is missing; add it";
    const { message } = remoteProblem("push to", { url: "https://git.example.com/a/b.git" }, said);
    expect(inItalian(message)).toMatch(/^Impossibile fare il push su https:.*\. Controlla l'indirizzo/);
    expect(inItalian(message)).toContain(`Messaggio di git: ${said}`);
  });

  it("covers each fault of a form, in zod's words too", () => {
    const form = z.object({
      task: optionalText(20_000),
      email: z.email(),
      slots: z.int().min(1),
      steps: z.int(),
      size: z.number().max(100_000),
    });
    const { error } = form.safeParse({
      task: "x".repeat(20_001),
      email: "x",
      slots: 0,
      steps: 0.5,
      size: 1e6,
    });
    expect(error && inItalian(describeIssues(error)).split(/; (?=\w+:)/)).toEqual([
      "task: supera il limite di 20.000 caratteri; accorcialo",
      "email: non è un indirizzo email valido",
      "slots: deve essere almeno 1",
      "steps: deve essere un numero intero",
      "size: deve essere al massimo 100.000",
    ]);
  });

  it.each(["Checks are off: ", "a: ", "Rename it. ", "a: b; "])(
    "is found in bounded work when %j repeats",
    (piece) => {
      expect(inItalian(`${piece.repeat(11_000 / piece.length)}<end>`)).toMatch(/<end>$/);
    },
  );
});
