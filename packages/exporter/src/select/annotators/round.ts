import { type Correction, isCorrection, type Json, LEFT_OUT, type Reading } from "@tracemend/core";
import type { Repeats } from "../../duplicates/repeats.js";
import { Agreed } from "./agreed.js";
import { asProblem } from "./as-problem.js";
import type { Choice, Opinion } from "./choice.js";
import { Latest } from "./latest.js";
import { Versions } from "./versions.js";

export const ANNOTATOR_MODES = ["each", "latest", "reviewed", "agreed"] as const;
export type AnnotatorMode = (typeof ANNOTATOR_MODES)[number];

/** Whether this mode weighs a trace's annotations against each other. */
export const compares = (mode: AnnotatorMode): boolean => mode === "latest" || mode === "agreed";

/**
 * One choice among readings that may replace each other. It sees them three times, in the same order: `add` finds
 * the current versions, `survey` shows those to the mode, and `choose` says what becomes of each.
 */
export class Round {
  private readonly choice: Choice | undefined;
  private readonly versions = new Versions();
  private replaced: ReadonlyMap<number, string> | undefined;
  private count = 0;

  /** `repeats` tells apart the traces that share an id. */
  constructor(
    private readonly mode: AnnotatorMode,
    tools: Json | undefined,
    private readonly repeats: Repeats,
  ) {
    this.choice = mode === "latest" ? new Latest() : mode === "agreed" ? new Agreed(tools) : undefined;
  }

  /** False for a reading that only says that a task has no annotation. It has no position, and does not come again. */
  add(reading: Reading): boolean {
    this.versions.add(reading, this.count);
    if (reading.version?.vacant) return false;
    this.count++;
    return true;
  }

  /** The reading, unless a later version replaces it or the mode has no use for it. */
  current(reading: Reading, position: number): Reading {
    const reason = (this.replaced ??= this.versions.settle()).get(position);
    return reason === undefined ? ifWanted(this.mode, reading) : { kind: "left_out", reason };
  }

  survey(current: Reading, position: number): void {
    if (!this.choice || current.kind === "left_out" || current.kind === "comparison") return;
    const trace = this.subjectOf(current);
    if (trace !== undefined) this.choice.survey(trace, current, position);
  }

  choose(current: Reading, position: number): Reading {
    if (!this.choice || !isCorrection(current)) return current;
    return this.choice.choose(this.subjectOf(current)!, current, position);
  }

  /** The key of the trace that an annotation is about. Corruptions get their own, as they never compete with repairs. */
  private subjectOf(opinion: Opinion): string | undefined {
    if (opinion.kind === "problem")
      return opinion.trace ? this.repeats.idOf(opinion.trace) : opinion.problem.traceId;
    return this.repeats.idOf(opinion.trace) + (opinion.intent === "corrupt" ? "\0corrupt" : "");
  }
}

export function ifWanted(mode: AnnotatorMode, reading: Reading): Reading {
  return mode === "reviewed" && isCorrection(reading) ? ifReviewed(reading) : reading;
}

function ifReviewed(reading: Correction): Reading {
  if (reading.review === undefined) return { kind: "left_out", reason: LEFT_OUT.not_reviewed };
  if (reading.review !== "unknown") return reading;
  return asProblem(reading, {
    cause: "this input does not say which annotations were reviewed.",
    remedy: "Use one that does, such as the project's JSON export.",
  });
}
