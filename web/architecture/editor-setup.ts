import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { lintGutter } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import type { Extension } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const color = (name: string): string => `var(--color-${name})`;
const raised = { backgroundColor: color("surface-raised"), color: color("ink"), borderColor: color("line") };

const THEME = EditorView.theme({
  "&": { height: "100%", fontSize: "12.5px" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--font-mono)", lineHeight: "1.6" },
  // Phones zoom in on a control whose text is under 16 px.
  "@media (pointer: coarse)": { ".cm-scroller": { fontSize: "16px" } },
  ".cm-content": { caretColor: color("ink") },
  ".cm-gutters": { background: "none", color: color("ink-muted"), border: "none" },
  ".cm-panels, .cm-tooltip, .cm-textfield": raised,
  ".cm-button": { ...raised, backgroundImage: "none" },
  ".cm-lintRange-error": { backgroundColor: color("removed-soft") },
});

const COLORS = HighlightStyle.define([
  { tag: tags.propertyName, color: color("accent") },
  { tag: tags.string, color: color("added") },
  { tag: [tags.comment, tags.punctuation], color: color("ink-muted") },
]);

/** Tab is left alone, so that the keyboard can leave the editor. */
export const EDITOR_SETUP: Extension = [
  yaml(),
  lineNumbers(),
  lintGutter(),
  history(),
  search({ top: true }),
  keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
  syntaxHighlighting(COLORS),
  EditorView.lineWrapping,
  THEME,
];
