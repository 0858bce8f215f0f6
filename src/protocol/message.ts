export type Param = string | number | Message | readonly Param[];
export type Params = Readonly<Record<string, Param>>;

/** Something that Ridealong says. Programs and the page go by `code` and `params`; `text` is the English. */
export interface Message {
  code: string;
  params?: Params;
  text: string;
}

/** Goes beside a field of English text. Text that was stored before there were codes has neither. */
export interface Coded {
  code?: string;
  params?: Params;
}

export function coded({ code, params }: Coded): Coded {
  return { code, params };
}

/** The same value, with every text in it rewritten: its own, and that of each value inside it. */
export function mapText<Value extends Param | (Coded & { text: string })>(
  value: Value,
  rewrite: (text: string) => string,
): Value {
  const map = (each: Param | (Coded & { text: string })): unknown => {
    if (typeof each !== "object") return typeof each === "string" ? rewrite(each) : each;
    if (!("text" in each)) return each.map(map);
    const params = Object.entries(each.params ?? {}).map(([name, inner]) => [name, map(inner)]);
    return { ...each, text: rewrite(each.text), params: each.params && Object.fromEntries(params) };
  };
  return map(value) as Value;
}

/** The names in a template: `{name}`, `{#name}` for a number whose digits are grouped, `{*name}` for a list, one a line. */
type Names<Template> = Template extends `${string}{${infer Name}}${infer Rest}`
  ?
      | (Name extends "" | `${string}${" " | ","}${string}`
          ? never
          : Name extends `${"#" | "*"}${infer Bare}`
            ? Bare
            : Name)
      | Names<Rest>
  : never;

type ParamsFor<Template> = [Names<Template>] extends [never] ? [] : [Record<Names<Template>, Param>];

interface Say<Templates> {
  <Code extends keyof Templates & string>(
    code: Code,
    ...params: ParamsFor<Templates[Code]>
  ): Message & { code: Code };
  templates: Templates;
}

/** A catalogue in another language. The type checker keeps it complete. */
export type Translation<Catalogue extends { templates: object }> = Record<
  keyof Catalogue["templates"],
  string
>;

/** One folder's messages: English templates, by code. */
export function catalogue<const Templates extends Record<string, string>>(
  templates: Templates,
): Say<Templates> {
  const say = <Code extends string>(code: Code, params?: Params): Message & { code: Code } => ({
    code,
    params,
    text: fill(templates[code] ?? code, params, "en", ({ text }) => text),
  });
  return Object.assign(say, { templates });
}

export const PLACEHOLDER = /\{([#*]?)(\w+)\}/g;

export function fill(
  template: string,
  params: Params | undefined,
  language: string,
  inner: (message: Message) => string,
): string {
  const show = (value: Param, style: string): string => {
    if (typeof value !== "object") return style === "#" ? value.toLocaleString(language) : String(value);
    if ("code" in value) return inner(value);
    const separator = style === "*" ? "\n" : typeof value[0] === "object" ? "; " : ", ";
    return value.map((each) => show(each, style)).join(separator);
  };
  return template.replace(PLACEHOLDER, (_, style: string, name: string) => show(params?.[name] ?? "", style));
}
