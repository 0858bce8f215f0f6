import type { Message } from "../protocol/message.ts";
import { say } from "./messages.ts";
import { MARKED_TOKENS, TOKEN_MARKS, TOKENS } from "./secret-tokens.ts";

// These and the tokens run on the built-in engine, for speed. Each stays linear because whatever can still fail after
// a repeat follows a bounded one: an unbounded repeat comes only last, where it cannot backtrack.

interface Format {
  /** Global, with indices. The group named `secret` is what gets masked. */
  regex: RegExp;
  /** A text without this need not be searched. */
  mark?: RegExp;
  /** What the match is, or undefined when it is harmless. */
  kindOf(groups: Partial<Record<string, string>>): Message | undefined;
}

const GENERATED = say("finding.secret.random");

/** Not in the middle of a word, though it may follow an escape such as \n or %3D. */
const WORD_START = String.raw`(?<![A-Za-z0-9](?<!\\[nrt]|%[0-9A-F]{2}))`;

const PASSWORD_NAME = "pass(?:w(?:or)?d|phrase|(?<![a-z]{3}pass|bypass))|pwd|_pw";
const KEY_NAME =
  "secret|token|credentials?|auth|key_base|key-data|(?:api|app|access|secret|private|auth|account|signing|encryption|master|license)[_-]?key";
/** Which of several it is. */
const VARIANT = String.raw`(?:_(?:prod|production|staging|dev|live|old|new|value|base64|v?\d))?`;
const QUOTE = String.raw`\\?["'\x60]`;
const GAP = String.raw`[ \t]{0,40}`;
/** What may come between a name and its value. */
const GIVEN = [
  // An assignment of a variable, with the value to use when that is not set
  String.raw` ?[:=] ?[\w.]{1,100} (?:\|\||\?\?|or) ${QUOTE}`,
  // An assignment, or such a fallback alone. The name may be quoted, indexed or typed.
  String.raw`[\\"'\])]{0,4}(?:: ?&?str(?:ing)?| string)?${GAP}(?::=|=>|:-|[?:]?=|:|\|\||\?\?|\?:| or )${GAP}(?:[b@]?${QUOTE})?`,
  // getenv("NAME", "value") and setName("value")
  String.raw`(?:${QUOTE}, ?|\()${QUOTE}`,
  // Ruby's fetch("NAME") { "value" }
  String.raw`${QUOTE}\) \{ ?${QUOTE}`,
  // XML's element and attribute, and the pairs of Kubernetes
  String.raw`>(?:<!\[CDATA\[)?`,
  String.raw`(?:${QUOTE})?\s{1,40}value[=:] ?(?:${QUOTE})?`,
  // A flag, and a Dockerfile's variable
  String.raw`(?<=(?:--|ENV )[\w-]{3,40}) ["']?`,
].join("|");
const NAMED = `(?:(?<password>${PASSWORD_NAME})|${KEY_NAME})${VARIANT}(?<given>${GIVEN})`;
const PLAIN = String.raw`[\w+/=.~!@#%^*-]`;
const PUNCTUATED = String.raw`[\w+/=.~!@#%^*$&()?:;,|-]`;

export const FORMATS: Format[] = [
  issued(TOKENS),
  { ...issued(MARKED_TOKENS), mark: TOKEN_MARKS },
  {
    regex:
      /(?<![\w-](?<!\\[nrt]|%[0-9A-F]{2}))(?<secret>e[yw][JAo0][\w-]{10,900}\.e[yw][JAIo0][\w-]{10}[\w-]*(?:\.[\w-]+)?)/dg,
    kindOf: ({ secret = "" }) => (isLiveJwt(secret) ? say("finding.secret.jwt") : undefined),
  },
  {
    regex: /:\/\/(?<user>[^\s:/@"'`]{0,100}):(?<secret>[^\s/@"'`\\]{6,300})@(?<host>[\w.-]{1,100})/dg,
    kindOf: ({ user, secret = "", host = "" }) => {
      const isLocal =
        /^(?:[\w-]+|127\.0\.0\.1|(?:.*\.)?example\.\w+|.*\.(?:localhost|test|docker\.internal))$/.test(host);
      const isReal = isLocal
        ? looksRandom(secret) || isUnpronounceable(secret)
        : secret !== user && !STAND_IN.test(secret);
      return isReal && !TEMPLATE.test(secret) ? say("finding.secret.in_url") : undefined;
    },
  },
  {
    regex: /Basic (?<secret>[A-Za-z0-9+/]{12}[A-Za-z0-9+/=]*)/dg,
    kindOf: ({ secret = "" }) => {
      const login = Buffer.from(secret.slice(0, 400), "base64").toString();
      const { user = "", password = "" } =
        login.match(/^(?<user>[ -9;-~]*):(?<password>[ -~]*)$/)?.groups ?? {};
      return looksRandom(user) || looksChosen(password) ? GENERATED : undefined;
    },
  },
  {
    // A connection string, and curl's login
    regex:
      /(?:[;&?] ?(?:password|pwd)=|curl [^\n]{0,200}?(?:-u|--user) ["']?[\w.@-]{1,100}:)(?<secret>[^\s;&"'`\\<]{8,200})/dgi,
    kindOf: ({ secret = "" }) => (looksChosen(secret) ? GENERATED : undefined),
  },
  {
    // A login in SQL, in mysql's flag, and in a .netrc
    regex:
      /(?:(?:PASSWORD|IDENTIFIED BY) '|mysql\w{0,5} [^\n]{0,200}?(?<= )-p["']?|login [\w.@-]{1,100}\s{1,20}password )(?<secret>[^\s"'`\\]{8,200})/dgi,
    kindOf: ({ secret = "" }) => (looksChosen(secret) ? GENERATED : undefined),
  },
  {
    // A token in the place of a URL's user. Sentry's public keys stand there too, and have 32 characters.
    regex: /https:\/\/(?<secret>[A-Za-z0-9]{33,200})@/dg,
    kindOf: ({ secret = "" }) => (looksRandom(secret) ? say("finding.secret.in_url") : undefined),
  },
  {
    // Where a value's end is plain to see, it may hold what would otherwise be code.
    regex: new RegExp(
      String.raw`${NAMED}(?<secret>(?<=["'\x60>])${PUNCTUATED}{12,200}(?=${QUOTE}|</)|(?<=\w(?:=|: ))${PUNCTUATED}{12,200}(?=[\r\n]|\\n|$))`,
      "dgi",
    ),
    kindOf: ({ secret = "", given = "" }) => {
      const isCode = NOT_A_VALUE.test(secret) || (!/["'`>]$/.test(given) && CODE.test(secret));
      return /[$&()?:;,|]/.test(secret) && !isCode && looksRandom(secret) ? GENERATED : undefined;
    },
  },
  {
    regex: new RegExp(
      String.raw`(?:${NAMED}|bearer |authorization: token )(?<secret>${PLAIN}{12}${PLAIN}*)(?<call>\(?)`,
      "dgi",
    ),
    kindOf: ({ secret = "", password, given = "", call }) => {
      const isQuoted = /["'`]$/.test(given);
      if (call || JWT_OR_ADDRESS.test(secret) || (secret.length < 16 && !password && !isQuoted))
        return undefined;
      // In code, a value with no quotes may be a name made of abbreviations.
      const isLiteral = isQuoted || /^[=> ]$/.test(given);
      return looksRandom(secret) || (isLiteral && isUnpronounceable(secret)) ? GENERATED : undefined;
    },
  },
];

const TEMPLATE = /^[$%<[]|[{}<>]/;
/** A variable, an address, or a password's hash. */
const NOT_A_VALUE =
  /^\$\(?[A-Za-z_]+\)?$|^\$\(?[A-Z_]{4}|^%\(|^\w+:\/\/|^arn:|^\$(?:2[abxy]|[156y]|apr1|argon2\w+|scrypt)\$|^(?:pbkdf2|scrypt)[:_]/;
/** A JWT is judged by its claims. An account on a blockchain is public. */
const JWT_OR_ADDRESS = /^eyJ.*\.eyJ|^0x[\da-fA-F]{40}$/;
const CODE = /[;,]$|^[\w.:&*!$]+\(.*\)\??$|^[\w.$]+(?:::|\?\.|&&|\|\|)/;
const STAND_IN =
  /^(?:my|your|the|db|some|app|test|dev|root|admin|user)?[_-]?(?:pass(?:word|wd)?|secret|token|change_?me)\d{0,3}$|^[A-Z_]+$|^(.)\1+$/;
const PLACEHOLDER = /example|placeholder|dummy|fake|your|xxxx|123456|abcdef/i;
const WORDS = /^(?:[A-Z]?[a-z]{2,}(?![a-z])|[A-Z][a-z](?![a-z])|[A-Z]?\d{1,3}(?!\d)|[._/-]){1,20}$/;
const SAMPLE_CHARS = 200;
const SIGNATURE_CHARS = 20;
/** A token this long may have been cut before its signature. */
const CUT_JWT_CHARS = 900;

/** Anything of the right shape counts, whatever it is said to be, unless it is crossed out or ends as manuals' do. */
function issued(tokens: Record<string, RegExp>): Format {
  const shapes = Object.entries(tokens).map(([issuer, { source }]) => ({
    source,
    whole: new RegExp(`^(?:${source})`),
    kind: say("finding.secret.issued", { issuer }),
  }));
  return {
    regex: new RegExp(`${WORD_START}(?<secret>${shapes.map(({ source }) => source).join("|")})`, "dg"),
    kindOf: ({ secret = "" }) =>
      /x{16}|X{16}|EXAMPLE$/.test(secret) ? undefined : shapes.find(({ whole }) => whole.test(secret))?.kind,
  };
}

/** Not one that lacks a signature, the manuals' example, or one for anonymous visitors, which pages publish. */
function isLiveJwt(token: string): boolean {
  const [, payload = "", signature = ""] = token.split(".");
  const claims = Buffer.from(payload.slice(0, SAMPLE_CHARS), "base64url").toString();
  const isSigned = signature.length >= SIGNATURE_CHARS || token.length > CUT_JWT_CHARS;
  return isSigned && !/"sub":"1234567890"|"role":"anon"/.test(claims);
}

/** For places that hold nothing but a password, where a person's own choice counts too. */
function looksChosen(value: string): boolean {
  if (/[{}<>]|^%\w+%$/.test(value) || NOT_A_VALUE.test(value) || PLACEHOLDER.test(value)) return false;
  const isMixed = /^(?=.*\d)(?=.*[a-z])(?=.*[A-Z]).{8}/.test(value) && !/passw|secret/i.test(value);
  return isMixed || looksRandom(value) || isUnpronounceable(value);
}

/** Generated keys hop between digits, capitals, small letters and symbols far more often than words and names do. */
function looksRandom(value: string): boolean {
  const sample = value.slice(0, SAMPLE_CHARS);
  const hops =
    sample.match(/[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[A-Za-z])|[!@#$%^&*()+=~?](?=\w)/g)?.length ?? 0;
  const isMixed =
    /\d/.test(sample) || (sample.match(/[A-Z][a-z]?(?=[A-Z])/g)?.length ?? 0) > sample.length / 5;
  const isVaried = new Set(sample).size >= Math.min(10, Math.max(8, sample.length * 0.6));
  return (
    isVaried &&
    isMixed &&
    hops >= sample.length / (sample.length < 32 ? 5 : 7) &&
    !looksLikeWords(sample) &&
    !PLACEHOLDER.test(sample)
  );
}

/** Small letters and digits at random also fall into "words", but with more numbers between them than a name has. */
function looksLikeWords(sample: string): boolean {
  const mostNumbers = Math.max(...sample.split(/[._/-]/).map((part) => part.match(/\d+/g)?.length ?? 0));
  return mostNumbers <= 2 && WORDS.test(sample) && /[g-z]{2}/.test(sample);
}

/** A short generated value may by chance have few hops, but it has few vowels too. */
function isUnpronounceable(value: string): boolean {
  const share = (letters: RegExp): number => (value.match(letters)?.length ?? 0) / value.length;
  const hasBothCases = /^[A-Za-z\d]{12,40}$/.test(value) && Math.min(share(/[A-Z]/g), share(/[a-z]/g)) > 0.2;
  return hasBothCases && share(/[aeiouy]/gi) < 0.25 && !PLACEHOLDER.test(value) && !/(.)\1\1/.test(value);
}
