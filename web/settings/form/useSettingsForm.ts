import { type RefObject, useEffect, useEffectEvent, useRef, useState } from "react";
import { type DefaultValues, type FieldValues, useForm } from "react-hook-form";
import { useTranslation } from "react-i18next";
import { api } from "../../api/client.ts";
import { useCommand } from "../../api/command.ts";
import { refresh } from "../../api/queries.ts";
import { type Fields, fieldsOf } from "../../ui/Form.tsx";
import { useReadOnly } from "../../ui/read-only.tsx";
import { useKeepFound } from "../layout.tsx";
import { withoutNulls } from "../patch.ts";
import { changeWhole } from "../whole.ts";
import { changesBetween, differing, isSame, merge } from "./merge.ts";
import { type Aliases, clashWords, placedFaults } from "./words.ts";

/**
 * Sends a form. It shows `decide` what the server has at this moment, and sends one of the two bodies that it gets
 * back, in such a way that nobody can save in between. `changeWhole` does that.
 */
type Send<Saved, Reply> = (
  decide: (current: Saved | undefined) => { whole: object; changes: object },
  options: { idempotencyKey: string },
) => Promise<Reply>;

/** Changes the item with this id, or with no id adds one to the list. */
export function inList<Saved>(list: string, id?: string): Send<Saved, Saved> {
  return (decide, options) =>
    (id === undefined
      ? api.post<Saved>(list, withoutNulls(decide(undefined).whole), options)
      : changeWhole<Saved, Saved>(`${list}/${id}`, (current) => decide(current).changes, "patch")
    ).finally(() => refresh(list));
}

interface Options<Saved, Values, Reply, Name = NoInfer<keyof Values & string>> {
  /** What the page last read. Fields that are not being edited follow it. Something new has none. */
  saved: Saved | undefined;
  valuesOf(saved: NoInfer<Saved> | undefined): Values;
  bodyOf(values: Values, saved: Saved | undefined): object;
  send: Send<Saved, Reply>;
  onSaved?(reply: Reply, values: Values): unknown;
  aliases?: Aliases<Name>;
  /** Fields that only make sense together. */
  ties?: (readonly Name[])[];
  /** Asked first, with the fields that are edited. With false nothing is sent, until the person insists. */
  mayProceed?(edits: object): Promise<boolean>;
}

export interface FormStatus {
  isEdited: boolean;
  isSaving: boolean;
  isSaved: boolean;
  /** `mayProceed` said no. */
  isHeld: boolean;
  /** Of the form as a whole. */
  error: unknown;
  /** Is there while someone else's change is in the way. */
  takeTheirs?(): void;
  /** Never fails, and says whether it saved. */
  save(how?: { insists: boolean }): Promise<boolean>;
  dismiss(): void;
}

interface SettingsForm<Values> extends Fields<Values>, FormStatus {
  /** For its `Form`. */
  props: { ref: RefObject<HTMLFormElement | null>; onSubmit(): void };
}

class Clash extends Error {
  names: string[] = [];
}

/**
 * Every form that saves a setting. It sends only what its user changed, and stops once if someone else has changed
 * that meanwhile. The server judges the values, by the schemas of the protocol, and each fault goes beside its field.
 */
export function useSettingsForm<Saved, Values extends FieldValues, Reply>(
  options: Options<Saved, Values, Reply>,
): SettingsForm<Values> {
  const { saved, valuesOf, bodyOf, send, onSaved, aliases, ties, mayProceed } = options;
  const { t } = useTranslation("settings");
  const latest = valuesOf(saved);
  const form = useForm<FieldValues>({ defaultValues: latest as DefaultValues<FieldValues> });
  const typed = { ...form.watch() } as Values;
  // A role can be lost in the middle of an edit, which must then not look as if it were saved.
  const isReadOnly = useReadOnly();
  const values = isReadOnly && saved !== undefined ? latest : typed;
  const { errors, defaultValues } = form.formState;
  const base = defaultValues as Values;
  const edited = isReadOnly ? [] : differing(base, values);
  useKeepFound(edited.length > 0);
  const ref = useRef<HTMLFormElement>(null);
  const isBusy = useRef(false);
  const isKnownGone = useRef(false);
  /** Whether all of the last refusal stands beside fields. */
  const [isMarked, setMarked] = useState(false);
  const [isHeld, setHeld] = useState(false);
  const control = (name = ""): HTMLElement | null => ref.current?.querySelector(`[name="${name}"]`) ?? null;

  function set(change: Partial<Values>): void {
    for (const [name, value] of Object.entries(change)) form.setValue<string>(name, value);
    form.clearErrors(Object.keys(change));
  }

  /** From now on, an edit is what differs from `theirs`. */
  function rebase(from: Values, theirs: Values): void {
    const { merged } = merge({ base: from, mine: form.getValues(), theirs });
    form.reset(theirs, { keepErrors: true });
    for (const name of differing(theirs, merged)) form.setValue(name, merged[name]);
  }

  function decide(current: Saved | undefined): { whole: object; changes: object } {
    const isGone = saved !== undefined && current === undefined;
    if (isGone && !isKnownGone.current) {
      isKnownGone.current = true;
      throw new Error(t("removedMeanwhile"));
    }
    const theirs = current === undefined ? base : valuesOf(current);
    const { merged, clashes } = merge({ base, mine: values, theirs }, ties);
    if (clashes.length > 0) {
      rebase(base, theirs);
      for (const name of clashes) form.setError(name, { message: clashWords(theirs[name], control(name)) });
      control(clashes[0])?.focus();
      throw Object.assign(new Clash(t("changedMeanwhile")), { names: clashes });
    }
    const whole = bodyOf(merged, current);
    return { whole, changes: changesBetween(bodyOf(theirs, current), whole, current) };
  }

  function mark(error: unknown): void {
    const faults = placedFaults(error, Object.keys(values), aliases);
    const shown = Map.groupBy(
      faults.filter(({ name }) => control(name)),
      ({ name = "" }) => name,
    );
    for (const [name, group] of shown)
      form.setError(name, { message: group.map(({ words }) => words).join("\n") });
    const [first] = shown.keys();
    control(first)?.focus();
    setMarked(faults.length > 0 && faults.every(({ name = "" }) => shown.has(name)));
  }

  const attempt = useCommand(async ({ insists }: { values: Values; insists: boolean }, key) => {
    const edits = Object.fromEntries(edited.map((name) => [name, values[name]]));
    const mustAsk = !insists && (await mayProceed?.(edits)) === false;
    setHeld(mustAsk);
    if (mustAsk) return false;
    const reply = await send(decide, key);
    rebase(values, values);
    await onSaved?.(reply, values);
    return true;
  });

  async function save({ insists } = { insists: false }): Promise<boolean> {
    if (isBusy.current) return false;
    isBusy.current = true;
    form.clearErrors();
    setMarked(false);
    try {
      return await attempt.mutateAsync({ values, insists });
    } catch (error) {
      mark(error);
      return false;
    } finally {
      isBusy.current = false;
    }
  }

  const follow = useEffectEvent(() => {
    const mine = form.getValues();
    const { clashes } = merge({ base, mine, theirs: latest }, ties);
    // A field in dispute keeps its starting point, so that saving finds the dispute.
    const theirs = { ...latest, ...Object.fromEntries(clashes.map((name) => [name, base[name]])) };
    if (!isSame(theirs, base)) rebase(base, theirs);
  });
  const { isPending, error, data: wasSaved } = attempt;
  const read = JSON.stringify(latest);
  // Also after a save, which empties the secrets though what is read may be the same.
  useEffect(() => follow(), [read, wasSaved]);

  function takeTheirs(names: string[]): void {
    set(Object.fromEntries(names.map((name) => [name, base[name]])) as Partial<Values>);
    attempt.reset();
  }

  return {
    ...fieldsOf(values, set, (name) => errors[name]?.message as string | undefined),
    props: { ref, onSubmit: () => void save() },
    isEdited: edited.length > 0,
    isSaving: isPending,
    isSaved: wasSaved === true && edited.length === 0,
    isHeld,
    error: isMarked ? undefined : error,
    takeTheirs: error instanceof Clash ? () => takeTheirs(error.names) : undefined,
    save,
    dismiss: () => setHeld(false),
  };
}
