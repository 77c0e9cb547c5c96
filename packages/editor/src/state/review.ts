import {
  applyEdits,
  barredSteps,
  boxName,
  checkCorruption,
  checkLabels,
  firstStaleStep,
  type Problem,
  revise,
  type Revision,
  type UnusedEdit,
  unusedEdits,
} from "@tracemend/core";
import { type CheckedEntry, checkEntry, isEdit, type Subject, withRefusals } from "./check-entry.js";
import type { Draft, EditorValue, Entry } from "./draft.js";

/** What a draft amounts to. */
export interface Review {
  value: EditorValue;
  /** In the order of the trace. */
  entries: readonly CheckedEntry[];
  /** What stops Submit. `key` is that of the control in which to mend it. */
  faults: readonly { problem: Problem; entry?: CheckedEntry; key?: string }[];
  /** The trace with those edits worked in that fit it. */
  revision: Revision;
  /** The position in `revision.steps` at which the training row ends early. */
  end: number | undefined;
  unused: readonly UnusedEdit[];
  /** The steps whose labels keep them out of training. */
  barred: readonly number[];
}

export const reasonKey = (key: string): string => `reason:${key}`;

/** An entry that a keystroke did not touch comes back as the same object, so its card is not drawn again. */
export function reviewer(subject: Subject): (draft: Draft) => Review {
  const { trace, options } = subject;
  const intent = options.intent === "corrupt" && { intent: options.intent };
  const known = new WeakMap<Entry, CheckedEntry>();
  const check = (entry: Entry): CheckedEntry => {
    if (!known.has(entry)) known.set(entry, checkEntry(subject, entry));
    return known.get(entry)!;
  };
  const position = ({ edit }: Entry): number => edit.step ?? Number.MAX_SAFE_INTEGER;

  return ({ entries: unchecked, ...others }) => {
    const confirmed = others.confirmed.filter(({ step }) => step < trace.steps.length);
    const sorted = unchecked.map(check).sort((a, b) => position(a) - position(b));
    const { entries: fitted, revision } = reviseWhatFits(subject, sorted, confirmed);
    const entries = withRefusals(subject, fitted, revision);
    const value = { ...others, ...intent, edits: entries.filter(isEdit).map(({ edit }) => edit), confirmed };
    const faults: Review["faults"][number][] = entries.flatMap((entry) => [
      ...(entry.problem ? [{ problem: entry.problem, entry, key: entry.key }] : []),
      ...(entry.missingReason ? [{ problem: entry.missingReason, entry, key: reasonKey(entry.key) }] : []),
    ]);
    const misfit = checkLabels(trace, value.labels);
    if (misfit) faults.push({ problem: misfit });
    const surplus = intent && checkCorruption(revision);
    if (surplus) {
      const entry = entries.findLast(({ edit }) => boxName(edit) === surplus.field)!;
      faults.push({ problem: surplus, entry, key: entry.key });
    }
    if (faults.length === 0) {
      const rebuilt = applyEdits(trace, value.edits);
      if (!rebuilt.ok) faults.push({ problem: rebuilt.problem });
    }
    const end = firstStaleStep(revision);
    const barred = misfit ? [] : barredSteps(revision, value);
    return { value, entries, faults, revision, end, unused: unusedEdits(revision, end), barred };
  };
}

/** Edits that are sound alone can clash. The one that core names takes the problem, and the rest go on. */
function reviseWhatFits(
  { trace }: Subject,
  entries: readonly CheckedEntry[],
  confirmed: EditorValue["confirmed"],
): Pick<Review, "entries" | "revision"> {
  for (;;) {
    const fitting = entries.filter(({ change }) => change);
    const edits = fitting.map(({ edit }) => edit);
    const outcome = revise(trace, edits, confirmed);
    if (outcome.ok) return { entries, revision: outcome.revision };
    const { problem } = outcome;
    const culprit = fitting.findLast(({ edit }) => boxName(edit) === problem.field) ?? fitting.at(-1)!;
    entries = entries.with(entries.indexOf(culprit), { ...culprit, change: undefined, problem });
  }
}
