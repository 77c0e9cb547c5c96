import { jsonPieces, NOBODY, NOT_WRITTEN, runOf, withoutVerdict } from "@tracemend/core";
import { editedPair } from "../../pairs/edited-pair.js";
import { compareRunLengths } from "../../pairs/lengths.js";
import { whyNoPair } from "../../pairs/pair.js";
import type { EditedTrace, RowOptions } from "../../row-options.js";
import { DPO, noRows, type Rows, SFT, STEPS } from "../../row.js";
import { proposedBy } from "../../turns/proposed.js";
import { replayedRun } from "../../turns/replayed-run.js";
import { searchedLabels } from "../../turns/searched-labels.js";
import {
  continuedUpTo,
  firstOf,
  nothingLeft,
  outdatedStop,
  pairedPartOf,
  runUpTo,
  staleStop,
  unvouchedStop,
  usesAnEdit,
  wholeTraceOf,
} from "../../turns/whole-trace.js";
import { refuseBranches, type RowFormat } from "../row-format.js";
import { demonstrationRow, isDemonstration, unusedByDemonstration } from "./demonstration.js";
import { correctedEnding, environmentRow, recordedAs } from "./environment.js";
import { pairRow } from "./preference-pair.js";
import { processRow } from "./process-sample.js";

const ENVIRONMENT = "trajectory_environment.jsonl";

/** The rows about the run as it was recorded. Its environment row is written once, however many annotate it. */
function recordedRows(edited: EditedTrace, options: RowOptions): Rows {
  const { revision, traceId, labels } = edited;
  const { original } = revision;
  const result = noRows();
  if (labels?.outcome || labels?.steps.length)
    result.rows.push({ file: STEPS, pieces: jsonPieces(processRow(edited, labels, options)) });
  const searched = searchedLabels(edited);
  if (searched)
    result.rows.push({ file: STEPS, pieces: jsonPieces(processRow(searched, searched.labels!, options)) });
  // A row of another contract holds too little of its run to stand as one.
  const contract = original.source.get("contract")?.string;
  if (original.format.name.startsWith("contract") && contract !== "environment_trajectory") return result;
  const run = runOf(original);
  const { row, note } = environmentRow(
    original,
    original,
    { ...run, bootstrap: run.bootstrap ?? edited.replay?.search?.bootstrap },
    { traceId, ...recordedAs(original) },
    options,
  );
  result.rows.push({ file: ENVIRONMENT, pieces: jsonPieces(row), once: { key: traceId, note } });
  return result;
}

/** Rows that follow the published schemas, and keep what a trainer's format flattens. */
export const contracts: RowFormat = {
  name: "contracts",
  files: [SFT, DPO, STEPS, ENVIRONMENT],

  checkOptions: (options) => refuseBranches(options, "a contract's row holds a whole run"),

  unedited(edited, options) {
    const { original } = edited.revision;
    const result = recordedRows(edited, options);
    if (isDemonstration(original)) result.rows.push({ file: SFT, pieces: [original.source.bytes] });
    return result;
  },

  rows(edited, options) {
    const { revision, traceId, annotator, intent } = edited;
    const { original } = revision;
    const result = recordedRows(edited, options);
    const whole = pairedPartOf(edited, wholeTraceOf(edited, options));
    const pair = whole.hasEdits ? editedPair(edited, whole) : undefined;
    const refusal = pair ? whyNoPair(pair) : whole.stop!.pairRefusal;
    if (pair && !refusal) {
      const { chosen, rejected, criterion = "", criteria } = pair;
      const [pieces, longer] = [jsonPieces(pairRow(pair, options)), compareRunLengths(chosen, rejected)];
      const content = { good: chosen, bad: rejected };
      result.rows.push({ file: DPO, pieces, criterion, criteria, longer, content });
      if (whole.stop) result.notes.push(whole.stop.note);
    } else result.notWritten.push(refusal!);
    if (intent === "corrupt") return { ...result, unused: whole.unused };

    result.unused = unusedByDemonstration(edited, options);
    if (revision.steps.length === 0 && !revision.finalAnswer) {
      const { notWritten, unused } = nothingLeft(revision);
      return { ...result, notWritten: [...result.notWritten, ...notWritten], unused };
    }
    if (!usesAnEdit(revision, result.unused)) {
      result.notWritten.push(
        whole.stop?.refusal === NOT_WRITTEN.trace_unread ||
          whole.stop?.refusal === NOT_WRITTEN.trace_continued
          ? whole.stop.refusal
          : NOT_WRITTEN.trace_outdated,
      );
      return result;
    }
    result.rows.push(demonstrationRow(edited, options));
    // A trajectory is a run that happened, whatever --stale says, and it has no way to mask a turn.
    const stop = firstOf([staleStop(revision), outdatedStop(revision), unvouchedStop(edited)]);
    const run = {
      ...withoutVerdict(runOf(original)),
      ...replayedRun(edited, correctedEnding(revision, stop)),
    };
    const as = {
      traceId,
      variant: "corrected",
      annotator: annotator === NOBODY ? null : annotator,
      continuedBy: continuedUpTo(edited, stop),
      proposedBy: proposedBy(edited),
    };
    const { row } = environmentRow(original, runUpTo(revision, stop), run, as, options);
    result.rows.push({ file: ENVIRONMENT, pieces: jsonPieces(row) });
    return result;
  },

  pair: (pair, options) => ({
    ...noRows(),
    rows: [{ file: DPO, pieces: jsonPieces(pairRow(pair, options)) }],
  }),
};
