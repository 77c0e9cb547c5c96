import {
  confidenceOf,
  criterionOf,
  joinPieces,
  Json,
  jsonEqual,
  jsonPieces,
  mixedCriteriaOf,
  NOT_WRITTEN,
  type NotWrittenReason,
  pairOf,
  type Side,
  type Step,
  type UnusedEdit,
} from "@tracemend/core";
import { plainView } from "../messages/plain-view.js";
import { compareRunLengths } from "../pairs/lengths.js";
import { crashed, scopeOf, writtenIn } from "../pairs/pair.js";
import type { EditedTrace } from "../row-options.js";
import { DPO, noRows, RECOVERY, type Row, SFT, STEPS } from "../row.js";
import { passTagsOf } from "../turns/pass-rates.js";
import { proposedBy } from "../turns/proposed.js";
import { replayTagsOf } from "../turns/replayed-run.js";
import { firstOnUnread } from "../turns/unread.js";
import {
  continuedUpTo,
  nothingLeft,
  pairedPartOf,
  runUpTo,
  type Stop,
  wholeTraceOf,
} from "../turns/whole-trace.js";
import { isBarred, isDemonstration } from "./contracts/demonstration.js";
import { plainRecoveryRows } from "./recovery-rows.js";
import { refuseBranches, type RowFormat } from "./row-format.js";
import { plainStepRows } from "./step-rows.js";

/** Whole traces as JSON objects, in the shapes that Potato writes. */
export const trajectory: RowFormat = {
  name: "trajectory",
  files: [SFT, DPO, STEPS, RECOVERY],
  rareFiles: [STEPS, RECOVERY],

  checkOptions: (options) => refuseBranches(options, "the trajectory format has a row per trace"),

  rows(edited, options) {
    const { revision, intent } = edited;
    const { original } = revision;
    const whole = wholeTraceOf(edited, options);
    const { stop, unused, hasEdits } = whole;
    const result = { ...noRows(), unused };
    if (!hasEdits) return { ...result, notWritten: [stop!.refusal] };
    if (stop) result.notes.push(stop.note);
    const sides = sidesOf(edited, stop);
    const { chosen } = sides;
    if (chosen.steps.length === 0 && !chosen.finalAnswer) return { ...result, ...nothingLeft(revision) };

    const corrected = plainView(original, chosen);
    if (intent !== "corrupt") {
      // A result that a person wrote stays in this row, though the pair ends at its action.
      const good = stop ? runUpTo(revision, stop) : chosen;
      const completion = stop ? plainView(original, good) : corrected;
      const close = closingOf(edited, continuedUpTo(edited, stop));
      const pieces = joinPieces(
        ['{"prompt":', original.task.value.bytes],
        ',"completion":',
        completion,
        close,
      );
      result.rows.push({ file: SFT, pieces, content: { good } });
    }
    const paired = pairedPartOf(edited, whole);
    let pair: Row | NotWrittenReason;
    if (paired === whole) pair = editedPairRow(edited, sides, corrected, unused);
    else if (!paired.hasEdits) pair = paired.stop!.pairRefusal;
    else {
      const own = sidesOf(edited, paired.stop);
      pair = editedPairRow(edited, own, plainView(original, own.chosen), paired.unused);
    }
    if (typeof pair === "string") result.notWritten.push(pair);
    else result.rows.push(pair);
    return result;
  },

  steps: plainStepRows,
  recoveries(edited, options) {
    const rows = plainRecoveryRows(edited, options);
    return rows.length > 0 ? { ...noRows(), rows } : undefined;
  },

  unedited({ revision: { original }, traceId }) {
    if (!isDemonstration(original)) return undefined;
    const response = original.source.get("response")!;
    const parts = [...response.get("steps")!.items(), response.get("final_answer")];
    if (parts.some(isBarred)) return { ...noRows(), notWritten: [NOT_WRITTEN.barred_demonstration] };
    if (firstOnUnread(original, original) !== undefined)
      return { ...noRows(), notWritten: [NOT_WRITTEN.trace_unread] };
    const row = {
      prompt: original.task.value,
      completion: Json.join(plainView(original, original)),
      trace_id: traceId,
      continued_by: original.source.dig("provenance", "continuation", "model")?.string,
      proposed_by: original.source.dig("provenance", "proposal", "by")?.string,
    };
    return { ...noRows(), rows: [{ file: SFT, pieces: jsonPieces(row) }] };
  },

  pair(pair) {
    const { chosen, rejected, criterion = null, negative } = pair;
    const [mine, theirs] = [chosen, rejected].map(({ trace }) =>
      Json.from(trace.prompt.map(({ value, images }) => [value, images])),
    );
    if (!jsonEqual(mine!, theirs!)) return { ...noRows(), notWritten: [NOT_WRITTEN.different_prompts] };
    if (writtenIn(chosen).some((fields) => fields.some(({ masked }) => masked)))
      return { ...noRows(), notWritten: [NOT_WRITTEN.masked_run] };
    if ([chosen, rejected].some((side) => firstOnUnread(side.trace, side) !== undefined))
      return { ...noRows(), notWritten: [NOT_WRITTEN.trace_unread] };
    const [good, bad] = [chosen, rejected].map((side) => Json.join(plainView(side.trace, side)));
    const tags = {
      trace_id: chosen.id,
      criterion,
      negative_source: negative.source,
      scope: scopeOf(pair),
      continued_by: negative.continuedBy,
      proposed_by: negative.proposedBy,
    };
    const row = { prompt: chosen.trace.task.value, chosen: good, rejected: bad, ...tags };
    return { ...noRows(), rows: [{ file: DPO, pieces: jsonPieces(row) }] };
  },
};

type Sides = ReturnType<typeof pairOf>;

function sidesOf({ revision, intent }: EditedTrace, stop: Stop | undefined): Sides {
  const sides = pairOf(revision, stop?.end);
  return intent === "corrupt" ? { chosen: sides.rejected, rejected: sides.chosen } : sides;
}

/** The last keys of a row, and its closing brace. */
function closingOf(edited: EditedTrace, continuedBy?: string): string {
  const id = `,"trace_id":${JSON.stringify(edited.traceId)}`;
  const proposer = proposedBy(edited);
  const isReplayed = edited.replay !== undefined || continuedBy !== undefined;
  if (!isReplayed && proposer === undefined) return `${id}}`;
  const replay = isReplayed && { ...replayTagsOf(edited), continued_by: continuedBy ?? "" };
  return `${id},${JSON.stringify({ ...replay, proposed_by: proposer }).slice(1)}`;
}

/** The pair of a correction, or why there is none. `corrected` spells its chosen side. */
function editedPairRow(
  edited: EditedTrace,
  { chosen, rejected }: Sides,
  corrected: ReturnType<typeof plainView>,
  unused: readonly UnusedEdit[],
): Row | NotWrittenReason {
  const { original, changes } = edited.revision;
  if (sameModelText(chosen, rejected)) return NOT_WRITTEN.equal_sides;
  // Only a run that stops short of an answer is asked, which keeps the question off the usual path.
  if (rejected === original && !original.finalAnswer && crashed(original)) return NOT_WRITTEN.crashed;
  const prompt = ['{"prompt":', original.task.value.bytes];
  const pieces = joinPieces(prompt, ',"chosen":', corrected, ',"rejected":', plainView(original, rejected));
  const edits = changes
    .filter((change) => change.op !== "replace" || change.after.kind !== "observation")
    .filter((change) => !change.edit.writer && !unused.some((one) => one.change === change))
    .map(({ edit }) => edit);
  const [criterion, confidence] = [criterionOf(edits), confidenceOf(edits)];
  if (criterion !== undefined) pieces.push(`,"criterion":${JSON.stringify(criterion)}`);
  if (confidence !== undefined) pieces.push(`,"confidence":${confidence}`);
  if (edited.intent === "corrupt") pieces.push(',"negative_source":"corruption"');
  if (edited.replay?.samples)
    pieces.push(`,${JSON.stringify(passTagsOf(edited.replay.samples)).slice(1, -1)}`);
  pieces.push(closingOf(edited));
  return {
    file: DPO,
    pieces,
    criterion: criterion ?? "",
    criteria: mixedCriteriaOf(edits),
    content: { good: chosen, bad: rejected },
    longer: compareRunLengths(chosen, rejected),
  };
}

function sameModelText(a: Side, b: Side): boolean {
  if (a.steps.length !== b.steps.length || a.finalAnswer !== b.finalAnswer) return false;
  return a.steps.every((step, index) => {
    const other = b.steps[index]!;
    if (step === other) return true;
    return isHeldBy(step, other) && isHeldBy(other, step);
  });
}

function isHeldBy({ fields }: Step, other: Step): boolean {
  return fields.every(({ name, kind, value }) => {
    const theirs = other.field(name);
    return kind === "observation" || (theirs && jsonEqual(value, theirs.value));
  });
}
