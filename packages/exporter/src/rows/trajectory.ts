import { firstStaleStep, InputError, jsonEqual, pairOf, type Side, unusedEdits } from "@tracemend/core";
import { plainView } from "./plain-view.js";
import { DPO, type RowFormat, type Rows, SFT } from "./row-format.js";

/** Whole traces as JSON objects, in the shapes that Potato writes. */
export const trajectory: RowFormat = {
  name: "trajectory",
  files: [SFT, DPO],

  checkOptions({ stale }) {
    if (stale !== "branch") return;
    throw new InputError({
      cause: "--stale branch makes a row per edit, and the trajectory format has a row per trace.",
      remedy: "Use it with a trainer's format, such as --format trl.",
    });
  },

  rows({ revision, traceId }, { stale }) {
    const { original } = revision;
    const end = stale === "keep" ? undefined : firstStaleStep(revision);
    const { chosen, rejected } = pairOf(revision, end);
    const result: Rows = { rows: [], notWritten: [], unused: unusedEdits(revision, end), notes: [] };
    if (chosen.steps.length === 0 && !chosen.finalAnswer) {
      return { ...result, notWritten: ["the edits leave nothing of the trace"] };
    }
    if (end !== undefined) result.notes.push("rows that end early, at an action whose result is stale");

    const prompt = ['{"prompt":', original.task.value.bytes];
    const corrected = plainView(original, chosen);
    const close = `,"trace_id":${JSON.stringify(traceId)}}`;
    result.rows.push({ file: SFT, pieces: [...prompt, ',"completion":', ...corrected, close] });
    if (sameModelText(chosen, rejected))
      result.notWritten.push("a pair whose sides differ in nothing that the model wrote");
    else {
      const sides = [',"chosen":', ...corrected, ',"rejected":', ...plainView(original, rejected)];
      result.rows.push({ file: DPO, pieces: [...prompt, ...sides, close] });
    }
    return result;
  },
};

function sameModelText(a: Side, b: Side): boolean {
  if (a.steps.length !== b.steps.length || a.finalAnswer !== b.finalAnswer) return false;
  return a.steps.every((step, index) => {
    const other = b.steps[index]!;
    if (step === other) return true;
    return [...step.fields, ...other.fields].every(({ name, kind }) => {
      const [mine, theirs] = [step.field(name), other.field(name)];
      return kind === "observation" || (mine && theirs && jsonEqual(mine.value, theirs.value));
    });
  });
}
