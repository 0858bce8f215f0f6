import { expect, it } from "vitest";
import { mentionsRidealong } from "./mention.ts";

it.each([
  "@ridealong rename this",
  "Please fix it, @Ridealong.",
  "(**@ridealong**: why?)",
  "> An earlier remark\r\n\r\n@ridealong do that",
  "```ts\nconst a = 1;\n```\n@ridealong use `a`",
  "```a``` is wrong, @ridealong",
  ">>>\nQuoted\n>>>\n@ridealong do that",
  "`<!--` is wrong, @ridealong",
])("hears the mention in %j", (body) => {
  expect(mentionsRidealong(body)).toBe(true);
});

it.each([
  "ridealong, rename this",
  "@ridealong-other rename this",
  "@ridealongs @ridealong_ci @ridealong.bot @ridealong/team @ridealongé",
  "Write to team@ridealong or see https://example.com/@ridealong",
  "> @ridealong rename this\n\nI agree.",
  "  > > @ridealong rename this",
  ">>>\n@ridealong rename this\n>>>",
  "<blockquote>\n@ridealong rename this\n</blockquote>",
  "<!-- @ridealong rename this -->",
  "Mention `@ridealong` or ``@ridealong`` to ask.",
  "````\n```\n@ridealong\n```\n````",
  "~~~\n@ridealong",
])("hears none in %j", (body) => {
  expect(mentionsRidealong(body)).toBe(false);
});
