import { type Json, LEFT_OUT, type LeftOutReason } from "@tracemend/core";
import type { EditedTrace } from "@tracemend/rows";
import { DIMENSIONS, type QualityOptions, type QualityReport } from "../../manifest/quality.js";
import type { Destination } from "../../output/destination.js";
import type { Disposition } from "../disposition.js";
import { qualityFromConfig } from "./options.js";
import { type Scored, Scorer } from "./scorer.js";
import { outcomeName, select, strataOf } from "./select.js";

const SCORES = "quality.jsonl";

const NAMES = [...DIMENSIONS, "overall"] as const;
// A mean of scores that all meet a minimum can come out a rounding error below it.
const rounded = (score: number | null): number | null => score && Math.round(score * 1e4) / 1e4;

/** Scores the annotations that make rows, and leaves out those that the filters or the selection pass over. */
export class Selector {
  /** Complete after `decide`. */
  readonly report: QualityReport;
  private readonly scorer: Scorer;
  private judged: { item: Scored; disposition: Disposition }[] = [];

  constructor(options: QualityOptions, tools: Json | undefined) {
    this.report = { rules: qualityFromConfig({ quality: options })!, strata: [] };
    this.scorer = new Scorer(options, tools);
  }

  survey(annotation: EditedTrace): void {
    this.scorer.add(annotation);
  }

  /** The dispositions are in the order of the survey. */
  decide(dispositions: readonly Disposition[]): void {
    const isJudged = (at: number): boolean => {
      const { entry, dropped } = dispositions[at]!;
      return entry.hasRows && !entry.comparison && dropped === undefined;
    };
    this.judged = this.scorer
      .finish(isJudged)
      .flatMap((item, at) => (isJudged(at) ? { item, disposition: dispositions[at]! } : []));
    for (const { item, disposition } of this.judged) {
      const reason = this.whyFiltered(item);
      if (reason) disposition.dropped = reason;
    }
    const passed = this.judged.flatMap(({ item, disposition }) => (disposition.dropped ? [] : item));
    const { keep = passed.length } = this.report.rules;
    const kept = select(
      passed,
      typeof keep === "number" ? keep : Math.ceil((parseFloat(keep) * passed.length) / 100),
    );
    for (const { item, disposition } of this.judged)
      if (!kept.has(item)) disposition.dropped ??= LEFT_OUT.not_selected;
    this.report.strata = strataOf(passed).map((stratum) => ({
      outcome: outcomeName(stratum[0]!),
      error_type: stratum[0]!.errorType,
      passed: stratum.length,
      kept: stratum.filter((item) => kept.has(item)).length,
    }));
  }

  /** Writes a line for each annotation that was scored, kept or not. */
  async write(out: Destination): Promise<void> {
    await out.create(SCORES);
    for (const { item, disposition } of this.judged) {
      const { traceId, annotator, errorType, scores } = item;
      const line = {
        trace_id: traceId,
        annotator,
        error_type: errorType,
        ...Object.fromEntries(NAMES.map((name) => [name, rounded(scores[name])])),
        left_out: disposition.dropped ?? null,
      };
      out.write(SCORES, [`${JSON.stringify(line)}\n`], 1);
      await out.backlog();
    }
  }

  private whyFiltered({ scores }: Scored): LeftOutReason | undefined {
    const { min = {}, require = [] } = this.report.rules;
    const unknown = require.find((name) => scores[name] === null);
    const low = NAMES.find((name) => (rounded(scores[name]) ?? 1) < (min[name] ?? 0));
    return low ? LEFT_OUT.score_too_low(low, min[low]!) : unknown && LEFT_OUT.score_unknown(unknown);
  }
}
