import { type Revision, type trainedPair, unusedEdits } from "@tracemend/core";
import { noRows, type Rows } from "./row-format.js";

const BARRED = {
  cause:
    "a row of the whole trace ends before a step that is labelled invalid or not permitted and still stands.",
  remedy: "Correct or delete that step, or export in a trainer's format, which has a row per turn.",
};

/** What a row of a whole trace leaves out, and why. `stale` is where it would end if it had no labels. */
export function accountFor(
  revision: Revision,
  stale: number | undefined,
  pair: ReturnType<typeof trainedPair>,
): Rows {
  const result = noRows();
  result.unused = unusedEdits(revision, stale);
  if (pair && pair.end === stale) {
    if (stale !== undefined) result.notes.push("rows that end early, at an action whose result is stale");
    return result;
  }
  const takenBack = new Map(unusedEdits(revision, undefined).map((unused) => [unused.change, unused]));
  const lost = pair ? unusedEdits(revision, pair.end).map(({ change }) => change) : revision.changes;
  result.unused = lost.map((change) => takenBack.get(change) ?? { change, ...BARRED });
  if (pair) result.notes.push("rows that end early, before a step labelled invalid or not permitted");
  else result.notWritten.push("a whole trace with a step labelled invalid or not permitted before its edits");
  return result;
}
