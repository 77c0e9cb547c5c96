import { Column, Numbering, textKey } from "@tracemend/core";
import type { ContradictionReport } from "../manifest/contradictions.js";
import { NONE, type Judgement } from "./judgement.js";

const NAMED_TRACES = 5;
const BAD = 0;
const GOOD = 1;

/** Two annotations that contradict each other. They are numbered from 0, in the order they were added. */
export interface Contradiction {
  kind: "good_and_bad" | "disputed";
  /** For a turn, the one for which it is good comes first. */
  between: [number, number];
}

/** Replaces the first annotation of a turn or a trace once its contradiction is counted, so that it counts only once. */
const COUNTED = -1;

/** Compares each annotation's judgement with those before it. It keeps checksums, and no text. */
export class Contradictions {
  readonly report: Pick<ContradictionReport, Contradiction["kind"]> = {
    good_and_bad: { count: 0, trace_ids: [] },
    disputed: { count: 0, trace_ids: [] },
  };
  private added = 0;
  /**
   * Numbers each turn with its prompt. `firstVerdicts` holds twice the number of the first annotation that judged it,
   * plus `GOOD` or `BAD`.
   */
  private readonly turns = new Numbering();
  private readonly firstVerdicts = new Column();
  /**
   * Numbers each trace. `firstJudgements` holds three numbers for each: its first annotation's number, annotator and
   * edits.
   */
  private readonly traces = new Numbering();
  private readonly firstJudgements = new Column();

  /** `onConflict` is called once for each turn and each trace that is counted. */
  constructor(private readonly onConflict?: (conflict: Contradiction) => void) {}

  add(judgement: Judgement): void {
    if (judgement.good !== NONE) this.compareVerdict(judgement, judgement.good, GOOD);
    if (judgement.bad !== NONE) this.compareVerdict(judgement, judgement.bad, BAD);
    if (judgement.annotator !== NONE) this.compareEdits(judgement);
    this.added++;
  }

  private compareVerdict({ traceId, prompt }: Judgement, checksum: number, verdict: number): void {
    const { firstVerdicts } = this;
    const turn = this.turns.add([prompt, checksum]);
    if (turn === firstVerdicts.length) return void firstVerdicts.push(2 * this.added + verdict);
    const first = firstVerdicts.at(turn);
    if (first === COUNTED || (first & 1) === verdict) return;
    firstVerdicts.set(turn, COUNTED);
    const earlier = first >> 1;
    this.count("good_and_bad", verdict === GOOD ? [this.added, earlier] : [earlier, this.added], traceId);
  }

  private compareEdits({ traceId, annotator, edits }: Judgement): void {
    const { firstJudgements } = this;
    const at = 3 * this.traces.add(textKey(traceId));
    if (at === firstJudgements.length) {
      firstJudgements.push(this.added);
      firstJudgements.push(annotator);
      firstJudgements.push(edits);
    }
    const first = firstJudgements.at(at);
    if (first === COUNTED || firstJudgements.at(at + 2) === edits) return;
    if (firstJudgements.at(at + 1) !== annotator) {
      firstJudgements.set(at, COUNTED);
      this.count("disputed", [first, this.added], traceId);
    } else if (edits !== NONE) {
      // One person may label a trace in one task and correct it in another. The correction is their judgement.
      firstJudgements.set(at + 2, edits);
    }
  }

  private count(kind: Contradiction["kind"], between: Contradiction["between"], traceId: string): void {
    const cases = this.report[kind];
    cases.count++;
    if (cases.trace_ids.length < NAMED_TRACES && !cases.trace_ids.includes(traceId))
      cases.trace_ids.push(traceId);
    this.onConflict?.({ kind, between });
  }
}
