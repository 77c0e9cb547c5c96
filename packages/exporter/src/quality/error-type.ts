import { type Change, type Labels, type Revision, toolCallOf } from "@tracemend/core";

const BY_OPERATION = { insert: "missing step", delete: "needless step", cut: "went on too long" };
const BY_KIND: Record<string, string> = {
  action: "wrong action",
  thought: "wrong reasoning",
  answer: "wrong answer",
  observation: "wrong observation",
};

/** The first thing that went wrong in a run: as a label names it, or else as the first edit shows it. */
export function errorTypeOf({ changes }: Revision, labels: Labels | undefined): string {
  const named = labels?.steps.filter(({ errorType }) => errorType) ?? [];
  const [first] = named.sort((a, b) => (a.step ?? Infinity) - (b.step ?? Infinity));
  // A thought that was mended along with its action only explains it.
  const own = changes.filter(({ edit }) => edit.step === changes[0]!.edit.step);
  const change = own.find((other) => other.op !== "replace" || other.after.kind === "action") ?? own[0];
  return first?.errorType ?? (change ? shownBy(change) : "none");
}

function shownBy(change: Change): string {
  if (change.op !== "replace") return BY_OPERATION[change.op];
  const [before, after] = [toolCallOf(change.before), toolCallOf(change.after)];
  if (before && after) return before.name === after.name ? "wrong arguments" : "wrong tool";
  return BY_KIND[change.after.kind] ?? "other";
}
