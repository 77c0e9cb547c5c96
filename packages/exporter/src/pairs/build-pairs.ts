import {
  type Correction,
  criterionOf,
  forbids,
  InputError,
  isCorrection,
  NOT_PAIRED,
  type NotPairedReason,
  type Problem,
  problemOf,
  type Reading,
  runOf,
} from "@tracemend/core";
import { type RowOptions, variantOf } from "@tracemend/rows";
import { tally } from "../compact/counts.js";
import type { Stage } from "../stage.js";
import { corruptedPair } from "./corrupted-pair.js";
import { HeldRuns } from "./held-runs.js";
import { type PairOptions, type PairSettings, pairSettingsOf } from "./pair-options.js";
import { perturbedPairs, rankedPairs } from "./task-pairs.js";

export interface RunCounts {
  runs: number;
  tasks: number;
  /** What made no pair, each with how often. */
  passed_over: Record<string, number>;
}

/** The stage that turns runs into comparisons. Those of one task may come in any order, so all wait on disk. */
export class BuildPairs implements Stage {
  readonly needsAll = true;
  readonly counts: RunCounts = { runs: 0, tasks: 0, passed_over: {} };
  private readonly runs = new HeldRuns();
  private readonly settings: PairSettings;
  private comparisons = 0;
  private firstProblem: Problem | undefined;

  constructor(
    options: PairOptions,
    private readonly rows: RowOptions,
  ) {
    this.settings = pairSettingsOf(options);
  }

  /** Votes, problems and what was left out pass through. */
  take(reading: Reading): Reading[] {
    return (isCorrection(reading) ? this.takeRun(reading) : [reading]).map(this.counted);
  }

  /** Ends with an `InputError` if there is no comparison. */
  *rest(): Generator<Reading> {
    for (const reading of this.pairsOfTasks()) yield this.counted(reading);
    if (this.comparisons > 0) return;
    const { runs, tasks, passed_over: passedOver } = this.counts;
    const reasons = Object.entries(passedOver).map(([reason, count]) => `\n  ${reason}: ${count}`);
    // No problems.jsonl is written now, and the faulty record may be the very reason.
    if (this.firstProblem) throw new InputError(this.firstProblem);
    throw new InputError({
      cause: `no pair can be made (runs: ${runs}, tasks: ${tasks}).${reasons.join("")}`,
      remedy:
        "Give runs of one task a task_id and a reward or success, or use --weaker or --perturb (docs/preferences.md).",
    });
  }

  close(): void {
    this.runs.close();
  }

  private readonly counted = (reading: Reading): Reading => {
    if (reading.kind === "comparison") this.comparisons++;
    if (reading.kind === "problem") this.firstProblem ??= reading.problem;
    return reading;
  };

  private *pairsOfTasks(): Generator<Reading> {
    const { policies } = this.runs;
    const stranger = this.settings.weaker.find((name) => !policies.has(name));
    if (stranger !== undefined) {
      const remedy =
        policies.size > 0
          ? `The policies are: ${[...policies].join(", ")}.`
          : "Give each run a policy_version.";
      throw new InputError({ cause: `no run is by the policy "${stranger}".`, remedy });
    }
    for (const held of this.runs.tasks()) {
      const runs = held.filter(({ run }) => run.ending !== "infrastructure_error");
      this.passOver(NOT_PAIRED.crashed, held.length - runs.length);
      yield* rankedPairs(runs, this.settings, this.passOver);
      if (this.settings.perturb.length > 0)
        yield* perturbedPairs(runs, this.settings, this.rows, this.passOver);
    }
  }

  private takeRun(correction: Correction): Reading[] {
    const { trace, edits, labels, intent, annotator, otherAnnotator, place, time } = correction;
    try {
      const run = runOf(trace);
      if (variantOf(trace) !== "recorded") return this.passOver(NOT_PAIRED.corrected_run);
      const isBad =
        labels?.steps.some(forbids) === true ||
        (labels?.outcome ?? "success") !== "success" ||
        (intent !== "corrupt" && edits.length > 0);
      this.runs.add(trace, run, isBad ? "bad" : labels?.outcome && "good");
      Object.assign(this.counts, this.runs.counts);
      if (intent !== "corrupt") return this.passOver(NOT_PAIRED.repair, Number(edits.length > 0));
      if (!this.settings.negatives.includes("corruption"))
        return this.passOver(NOT_PAIRED.unwanted_corruption);
      const comparison = corruptedPair(correction, criterionOf(edits), {
        source: "corruption",
        annotator,
        otherAnnotator,
      });
      return comparison ? [{ ...comparison, place, time }] : this.passOver(NOT_PAIRED.unusable_corruption);
    } catch (error) {
      return [{ kind: "problem", problem: problemOf(error, { ...place, traceId: trace.id, annotator }) }];
    }
  }

  private readonly passOver = (reason: NotPairedReason, count = 1): never[] => {
    if (count > 0) tally(this.counts.passed_over, [reason], count);
    return [];
  };
}
