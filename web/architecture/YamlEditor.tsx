import { isolateHistory } from "@codemirror/commands";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Text, Transaction } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useRef } from "react";
import { useTranslation } from "react-i18next";
import { EDITOR_SETUP } from "./editor-setup.ts";
import type { Fault } from "./faults.ts";

const FROM_OUTSIDE = "outside";

interface YamlEditorProps {
  text: string;
  faults: Fault[];
  /** Read once, when the editor is made. */
  readOnly: boolean;
  onChange(text: string): void;
  onSave(): void;
}

export default function YamlEditor({ text, faults, readOnly, onChange, onSave }: YamlEditorProps): ReactNode {
  const { t } = useTranslation("architecture");
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(undefined);
  const changed = useEffectEvent(onChange);
  const save = useEffectEvent(() => {
    onSave();
    return true;
  });
  const initial = useEffectEvent(() => ({
    doc: text,
    isReadOnly: readOnly,
    label: t("editor"),
    phrases: t("phrases", { returnObjects: true }),
  }));

  useLayoutEffect(() => {
    const { doc, isReadOnly, label, phrases } = initial();
    const view = new EditorView({
      doc,
      parent: host.current ?? undefined,
      extensions: [
        EDITOR_SETUP,
        keymap.of([{ key: "Mod-s", run: () => save() }]),
        EditorState.readOnly.of(isReadOnly),
        EditorState.phrases.of(phrases),
        EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
        EditorView.updateListener.of(({ transactions, state }) => {
          const wasTyped = transactions.some((each) => each.docChanged && !each.isUserEvent(FROM_OUTSIDE));
          if (wasTyped) changed(state.doc.toString());
        }),
      ],
    });
    editor.current = view;
    return () => view.destroy();
  }, []);

  // A draft or a discard replaces the text as one step, which Undo takes back.
  useLayoutEffect(() => {
    const view = editor.current;
    if (!view || view.state.doc.toString() === text) return;
    view.dispatch({
      changes: { from: 0, to: view.state.doc.length, insert: text },
      annotations: [Transaction.userEvent.of(FROM_OUTSIDE), isolateHistory.of("full")],
    });
  }, [text]);

  useEffect(() => {
    const view = editor.current;
    view?.dispatch(
      setDiagnostics(
        view.state,
        faults.map((fault) => diagnosticOf(view.state.doc, fault)),
      ),
    );
  }, [faults]);

  function goTo(fault: Fault): void {
    const view = editor.current;
    view?.dispatch({ selection: { anchor: diagnosticOf(view.state.doc, fault).from }, scrollIntoView: true });
    view?.focus();
  }

  return (
    <>
      <div
        ref={host}
        className="isolate min-h-0 flex-1 rounded-lg outline-accent -outline-offset-1 focus-within:outline"
      />
      <ul
        aria-live="polite"
        aria-label={t("faults")}
        className="max-h-40 shrink-0 overflow-y-auto bg-removed-soft"
      >
        {faults.map((fault) => (
          <li key={`${fault.line} ${fault.message}`}>
            <button
              type="button"
              className="wrap-anywhere w-full px-3 py-1.5 text-left text-removed text-xs -outline-offset-2 hover:bg-hover"
              onClick={() => goTo(fault)}
            >
              <b className="font-semibold">{t("line", { line: fault.line })}</b> {fault.message}
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}

/** The text may have shrunk since the server read it. */
function diagnosticOf(doc: Text, { line, message }: Fault): Diagnostic {
  const { to, text } = doc.line(Math.min(line, doc.lines));
  return { from: to - text.trimStart().length, to, message, severity: "error" };
}
