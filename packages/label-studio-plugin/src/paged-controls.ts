import { InputError, Json, type Trace } from "@tracemend/core";
import { entryText, type Result } from "./annotation/results.js";
import {
  controlNamed,
  controlStem,
  KEEP_REST,
  KEEP_TURN,
  keptTurnName,
  PAGED_ANSWER,
  PAGED_ANSWER_REMOVED,
  STEP_LISTS,
  type StepList,
  stillTrueName,
  textRemovedName,
  TICKED,
} from "./controls.js";

// Label Studio builds every tag of a task before it shows any, and the checkboxes of a step cost more than its
// boxes. So the page of a long trace has one list of step numbers in place of each kind of checkbox. This file
// translates between those controls and the usual ones, which are all that the rest of the package knows.

export type ResultValue = { text: string[] } | { choices: string[] };

interface ListMeaning {
  /** The checkboxes that a step in the list stands for. None if the step cannot be in it. */
  checkboxes: (trace: Trace, step: number) => string[];
  choice: string;
  /** Why a step can have none. */
  lack?: string;
}

const ofStep = (op: string): ListMeaning => ({
  checkboxes: ({ steps }, step) => (step < steps.length ? [`${op}_${step}`] : []),
  choice: TICKED,
});
const ofTurn = (choice: string): ListMeaning => ({
  checkboxes: ({ steps }, step) => (step <= steps.length ? [keptTurnName(step)] : []),
  choice,
});

const MEANINGS: Record<StepList, ListMeaning> = {
  steps_deleted: ofStep("delete"),
  steps_cut: ofStep("cut"),
  // A turn that is in both lists of kept turns counts as the later one says.
  steps_kept: ofTurn(KEEP_TURN),
  steps_kept_with_rest: ofTurn(KEEP_REST),
  steps_still_true: {
    checkboxes: (trace, step) =>
      (trace.steps[step]?.observations ?? [])
        .filter(({ value }) => value.present)
        .map((field) => stillTrueName(step, controlStem(trace, field))),
    choice: TICKED,
    lack: "result",
  },
  steps_without_thought: {
    checkboxes: (trace, step) =>
      (trace.steps[step]?.fields ?? [])
        .filter(({ kind }) => kind === "thought")
        .map((field) => textRemovedName(`${controlStem(trace, field)}_${step}`)),
    choice: TICKED,
    lack: "thought",
  },
};

/** A config may have each name only once, and the full cards have taken these. */
const USUAL_NAMES = new Map([
  [PAGED_ANSWER, "final_answer"],
  [PAGED_ANSWER_REMOVED, textRemovedName("final_answer")],
]);

const isPagedOnly = ({ name }: Result): boolean =>
  controlNamed(name).kind === "step_list" || USUAL_NAMES.has(name);

/** The results as the full cards would have saved them. Throws an `InputError` for a list that makes no sense. */
export function fromPagedResults(results: readonly Result[], trace: Trace): readonly Result[] {
  if (!results.some(isPagedOnly)) return results;
  const ticks = new Map<string, Result>();
  for (const list of STEP_LISTS) {
    const entries = results.flatMap(({ name, texts }) => (name === list && texts) || []);
    const value = Json.from({ choices: [MEANINGS[list].choice] });
    for (const name of checkboxesListed(list, entries.map(entryText).join(","), trace))
      ticks.set(name, { name, value, texts: undefined });
  }
  const others = results
    .filter(({ name }) => controlNamed(name).kind !== "step_list")
    .map((result) => ({ ...result, name: USUAL_NAMES.get(result.name) ?? result.name }));
  return [...others, ...ticks.values()];
}

function checkboxesListed(list: StepList, text: string, trace: Trace): string[] {
  const { checkboxes, lack } = MEANINGS[list];
  const refusal = (cause: string): InputError =>
    new InputError({
      field: list,
      cause,
      remedy: "Open the annotation, and write the steps' numbers there, such as: 3, 7-9.",
    });
  const ranges = text.replace(/\s*(?:[-–]|\bto\b)\s*/g, "-").split(/[\s,;]+/);
  return ranges.filter(Boolean).flatMap((range) => {
    const [, from, to = from] = /^(\d{1,9})(?:-(\d{1,9}))?$/.exec(range) ?? [];
    const [first, last] = [Number(from), Number(to)];
    if (!(first >= 1 && first <= last)) throw refusal(`"${range}" is neither a step's number nor a range.`);
    if (last > trace.steps.length && checkboxes(trace, last - 1).length === 0)
      throw refusal(`the trace has ${trace.steps.length} steps, so there is no step ${last}.`);
    const names = Array.from({ length: last - first + 1 }, (_, at) =>
      checkboxes(trace, first - 1 + at),
    ).flat();
    if (names.length === 0) throw refusal(`step ${range} has no ${lack}.`);
    return names;
  });
}

/** Moves each of these values that the page of a long trace has a control for to that control. */
export function toPagedValues(values: Map<string, ResultValue>, trace: Trace): void {
  for (const [paged, usual] of USUAL_NAMES) {
    const value = values.get(usual);
    if (value && values.delete(usual)) values.set(paged, value);
  }
  const marked = [...values.keys()].flatMap((name) => {
    const control = controlNamed(name);
    return "step" in control && control.kind !== "box" ? control.step : [];
  });
  const steps = [...new Set(marked)].sort((a, b) => a - b);
  for (const list of STEP_LISTS) {
    const { checkboxes, choice } = MEANINGS[list];
    const isTicked = (name: string): boolean => {
      const value = values.get(name);
      return value !== undefined && "choices" in value && value.choices[0] === choice;
    };
    const listed = steps.filter((step) => {
      const names = checkboxes(trace, step);
      return names.length > 0 && names.every(isTicked);
    });
    for (const name of listed.flatMap((step) => checkboxes(trace, step))) values.delete(name);
    if (listed.length > 0) values.set(list, { text: [listed.map((step) => step + 1).join(", ")] });
  }
}
