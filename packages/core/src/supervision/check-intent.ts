import type { Correction } from "../edit/correction.js";
import { boxName } from "../edit/edit.js";
import type { Revision } from "../edit/revise.js";
import type { Json } from "../json/json.js";
import type { Problem } from "../problem.js";
import { checkRevisionCalls } from "../tools/check-revision-calls.js";
import { checkLabels } from "./check-labels.js";

/** A corruption changes the model's part of one step. With two, its pair could not say which error it shows. */
export function checkCorruption({ changes }: Revision): Problem | undefined {
  const [first, ...others] = changes.filter(
    (change) => change.op !== "replace" || change.after.kind !== "observation",
  );
  const second = others.find(
    ({ op, edit }) => edit.step !== first!.edit.step || op !== "replace" || first!.op !== "replace",
  );
  return (
    second && {
      field: boxName(second.edit),
      cause: "the task is to put in one error, and this is a change in a second place.",
      remedy: "Keep the changes to one step, and take back the others.",
    }
  );
}

/**
 * All that can be wrong with a correction whose edits fit. A repair's calls must suit their tools, which a
 * corruption's need not. `unchecked` counts the calls for which there is no tool list.
 */
export function checkCorrection(
  revision: Revision,
  { labels, intent }: Pick<Correction, "labels" | "intent">,
  fallbackTools?: Json,
): { problem: Problem | undefined; unchecked: number } {
  const problem = checkLabels(revision.original, labels);
  if (intent === "corrupt") return { problem: problem ?? checkCorruption(revision), unchecked: 0 };
  if (intent !== undefined && intent !== "repair") {
    const cause = `there is no intent ${JSON.stringify(intent)}.`;
    return { problem: { field: "intent", cause, remedy: 'It is "repair" or "corrupt".' }, unchecked: 0 };
  }
  const { problems, unchecked } = checkRevisionCalls(revision, fallbackTools);
  return { problem: problem ?? problems[0], unchecked };
}
