import { type trainedPair, unusedEdits } from "@tracemend/core";
import { firstBar } from "../labels/barred-turn.js";
import { type EditedTrace, noRows, type Rows } from "./row-format.js";

const REMEDY = "Correct or delete that step, or export in a trainer's format, which has a row per turn.";

/** What a row of a whole trace leaves out, and why. `stale` is where it would end if no step were barred. */
export function accountFor(
  edited: EditedTrace,
  stale: number | undefined,
  pair: ReturnType<typeof trainedPair>,
): Rows {
  const { revision } = edited;
  const result = noRows();
  result.unused = unusedEdits(revision, stale);
  if (pair && pair.end === stale) {
    if (stale !== undefined) result.notes.push("rows that end early, at an action whose result is stale");
    return result;
  }
  const bar = firstBar(edited);
  const cause = `a row of the whole trace ends before a step that is ${bar} and still stands.`;
  const takenBack = new Map(unusedEdits(revision, undefined).map((unused) => [unused.change, unused]));
  const lost = pair ? unusedEdits(revision, pair.end).map(({ change }) => change) : revision.changes;
  result.unused = lost.map((change) => takenBack.get(change) ?? { change, cause, remedy: REMEDY });
  if (pair) result.notes.push(`rows that end early, before a step ${bar}`);
  else result.notWritten.push(`a whole trace with a step ${bar} before its edits`);
  return result;
}
