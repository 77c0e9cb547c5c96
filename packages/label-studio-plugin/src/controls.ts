/** Marks an annotation that holds only what changed, so that a box with no result is unchanged. */
export const CHANGES_ONLY = "changes_only";

/** What a control's name says. `step` is null for the final answer. */
export type Control =
  | { kind: "box"; step: number | null; field: string }
  | { kind: "reason"; box: string }
  | { kind: "still_true"; step: number; field: string }
  | { kind: "insert" | "delete" | "cut"; step: number }
  | { kind: "changes_only" }
  | { kind: "unknown" };

/** The control that marks an observation as still true. */
export function stillTrueName(step: number, field: string): string {
  return field === "observation" ? `still_true_${step}` : `still_true_${field}_${step}`;
}

const known = new Map<string, Control>();

export function controlNamed(name: string): Control {
  let control = known.get(name);
  if (!control) {
    control = parse(name);
    if (known.size < 100_000) known.set(name, control);
  }
  return control;
}

function parse(name: string): Control {
  if (name === CHANGES_ONLY) return { kind: "changes_only" };
  if (name === "final_answer") return { kind: "box", step: null, field: name };
  const box = /^reason_(final_answer|.+_\d+)$/s.exec(name)?.[1];
  if (box !== undefined) return { kind: "reason", box };
  const [, stem, digits] = /^(.+)_(0|[1-9]\d{0,8})$/s.exec(name) ?? [];
  if (stem === undefined) return { kind: "unknown" };
  const step = Number(digits);
  if (stem === "insert" || stem === "delete" || stem === "cut") return { kind: stem, step };
  const confirmed = /^still_true(?:_(.+))?$/s.exec(stem);
  if (confirmed) return { kind: "still_true", step, field: confirmed[1] ?? "observation" };
  return { kind: "box", step, field: stem };
}
