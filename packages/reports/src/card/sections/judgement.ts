import { type Alpha, counted, grouped, LEFT_OUT, passRate, STEP_AXES } from "@tracemend/core";
import { describeLengths, describeRuns, lengthAccuracy, type QualityOptions } from "@tracemend/exporter";
import {
  type CardSection,
  chart,
  type ChartBar,
  clipped,
  fact,
  type Fact,
  facts,
  histogram,
  outOf,
  percent,
  stated,
  table,
  text,
} from "../blocks.js";
import type { Evidence } from "../evidence.js";

const STALE: Record<string, string> = {
  cut: "No row goes past a result that answered the original action. A turn that the model wrote before the change is learned only if a person kept it.",
  keep: "Rows are whole, so a result may answer the original action, and a learned turn may speak of what never happened.",
  branch: "An edit after a stale result has a row of its own, on the original history, which it may not fit.",
};
const ANNOTATORS: Record<string, string> = {
  each: "every annotator's",
  latest: "the latest of each trace",
  reviewed: "only those that passed review",
  agreed: "only what the annotators agree on",
};

function agreement(alpha: Alpha | null | undefined, { manifest }: Evidence): string {
  // Exports of earlier versions did not measure it before they chose.
  if (!alpha && !manifest.agreement && ["agreed", "latest"].includes(String(manifest.options.annotators)))
    return "unknown: this export kept one annotation of each trace; export the annotations again to measure it";
  if (!alpha) return "unknown: nothing was judged twice";
  const judged = `${counted(alpha.units, "item")} judged twice or more`;
  return alpha.alpha === null
    ? `undefined: all answers are alike on ${judged}`
    : `${alpha.alpha.toFixed(2)} on ${judged}`;
}

function found({ findings, notes }: Evidence["audit"], kind: string): number {
  return [...findings, ...notes].filter((finding) => finding.kind === kind).length;
}

/** With Wilson's interval, since the samples that people review are small. */
function spotChecks({ spot_checks: checks }: Evidence["statements"]): Fact {
  if (!checks) return stated("Spot checks", "spot_checks", undefined);
  const { checked, correct } = checks;
  const rate = passRate({ passed: correct, of: checked });
  const [low, high] = [rate.low, rate.high].map((share) => Math.round(100 * share));
  return stated(
    "Spot checks",
    "spot_checks",
    `${outOf(correct, checked)} found correct; 95% interval ${low}% to ${high}%`,
  );
}

export function criteria(evidence: Evidence): CardSection {
  const { manifest, survey, audit, statements, sample, seed } = evidence;
  const filter = manifest.options.criteria;
  const { counts, tallies, disagreements } = survey;
  return {
    title: "Criteria, disagreement and spot checks",
    blocks: [
      facts(
        stated("Guidelines", "guidelines", statements.guidelines),
        Array.isArray(filter) &&
          fact("Pairs were kept only for the criteria", clipped(filter.join(", "), 200)),
        counts.edits > 0 && fact("Edits with a reason", outOf(counts.reasons, counts.edits)),
        fact("Agreement on which step to edit", agreement(audit.agreement.edited_step, evidence)),
        counts.corrections > 0 &&
          fact("Traces in the files whose annotators dispute an edit", grouped(found(audit, "disputed"))),
        ...Object.entries(audit.agreement.votes)
          .slice(0, 10)
          .map(([name, alpha]) => fact(`Agreement of votes on ${clipped(name)}`, agreement(alpha, evidence))),
        disagreements.length > 0 &&
          fact(
            "Pairs whose voters disagree",
            outOf(disagreements.filter(Boolean).length, disagreements.length),
          ),
        spotChecks(statements),
      ),
      text("Agreement is Krippendorff's alpha: 1 is full agreement, and 0 is that of chance."),
      ...chart("Criterion", counts.comparisons > 0 ? "edits and comparisons" : "edits", tallies.criteria),
      ...chart("Review", "edited annotations", tallies.reviews),
      ...table(
        `A sample to review, drawn with seed ${seed}`,
        ["Trace", "By", "Kind", "File", "Record"],
        sample.map(({ traceId, by, kind, file, number }) => [traceId, by, kind, file, String(number)]),
      ),
    ],
  };
}

function selection({ min = {}, require = [], keep }: QualityOptions = {}): string {
  const rules = [
    ...Object.entries(min).map(([name, least]) => `${name} at least ${least}`),
    ...require.map((name) => `${name} known`),
    ...(keep === undefined ? [] : [`up to ${keep} kept, spread over outcomes and error types`]),
  ];
  return rules.join("; ") || "none";
}

export function pairs({ manifest, survey, audit }: Evidence): CardSection {
  const { counts, tallies } = survey;
  const { options, shortcuts, quality } = manifest;
  const lengths = manifest.contradictions?.length;
  const duplicates = [...audit.findings, ...audit.notes].filter(({ check }) => check === "duplicate");
  const sources = Object.entries(shortcuts?.by_source ?? {}).map(([name, count]): ChartBar => [
    `comparison: ${name.replace("_", " ")}`,
    count,
  ]);
  const { exported, unedited, problems, left_out: leftOut } = manifest.counts;
  return {
    title: "How chosen and rejected were made",
    blocks: [
      facts(
        counts.corrections > 0 &&
          fact(
            "From a correction",
            "Chosen is what a person wrote or kept, and rejected is what the model wrote after the same results. No pair has equal sides.",
          ),
        manifest.unedited_runs &&
          fact(
            "From unedited runs, in rows whose history is recorded",
            describeRuns(manifest.unedited_runs).join(" "),
          ),
        counts.corruptions > 0 &&
          fact(
            "From an error put in on purpose",
            `${grouped(counts.corruptions)}; the edited run is the rejected one`,
          ),
        counts.edited > 0 && fact("After a changed action", STALE[String(options.stale)] ?? "unknown"),
        counts.edited > 0 && fact("Whose corrections", ANNOTATORS[String(options.annotators)] ?? "unknown"),
        typeof options.min_gain === "number" &&
          fact("Pairs of corrections", `only where a model's pass rate rose by at least ${options.min_gain}`),
        typeof options.where === "string" && fact("Kept only what matches", clipped(options.where, 200)),
        options.verified === true && fact("Kept", "only what a verifier passed in a replay"),
        counts.edited > 0 && fact("Edits that reached no row", outOf(manifest.unused_edits, counts.edits)),
        counts.edited > 0 &&
          fact("Turns that are both good and bad after one prompt", grouped(found(audit, "good_and_bad"))),
        lengths &&
          lengths.pairs > 0 &&
          fact(
            "Length alone picks the chosen side in",
            `${percent(lengthAccuracy(lengths), 1)}, where chance is 50%. ${describeLengths(lengths)}`,
          ),
        shortcuts &&
          fact(
            "Length alone picks the chosen run in",
            `${percent(shortcuts.length.accuracy, 1)} of ${counted(shortcuts.pairs, "comparison")}`,
          ),
        fact("Repeated annotations removed", grouped(leftOut[LEFT_OUT.duplicate] ?? 0)),
        fact(
          "Copies and near copies that remain",
          duplicates.length > 0 ? counted(duplicates.length, "group") : "none found",
        ),
        fact("Selection by quality", selection(quality?.rules)),
      ),
      ...chart("What became of the input", "annotations", [
        ["exported", exported],
        ["unedited", unedited],
        ["problem", problems],
        ...Object.entries(leftOut),
      ]),
      ...chart("First error in the recorded run", "annotations", tallies.errorTypes),
      ...chart("Error put in on purpose", "corruptions", tallies.errorsPutIn),
      ...chart("Kind of edit", "edits", tallies.operations),
      ...histogram("Characters changed by an edit", "edits", survey.distances),
      ...chart("Source of the rejected run", "pairs", sources),
      ...chart("Rows that the format cannot hold", "rows", Object.entries(manifest.rows_not_written)),
    ],
  };
}

export function accuracy(evidence: Evidence): CardSection {
  const { survey, audit, statements } = evidence;
  const { labels } = audit.agreement;
  const { counts, tallies, verifierChecks } = survey;
  const axes = STEP_AXES.flatMap((axis) => {
    const [yes, no] = survey.answers(axis);
    return yes + no > 0 ? [[axis, grouped(yes), grouped(no), agreement(labels[axis], evidence)]] : [];
  });
  return {
    title: "Accuracy of step labels and verifiers",
    blocks: [
      facts(
        stated("Known limits of the labels", "label_limits", statements.label_limits),
        stated("Known limits of the verifier", "verifier_limits", statements.verifier_limits),
        fact("Annotations with labels", outOf(counts.labelled, counts.edited + counts.unedited)),
        tallies.outcomes.size > 0 && fact("Agreement on the outcome", agreement(labels.outcome, evidence)),
        labels.error_type && fact("Agreement on the error type", agreement(labels.error_type, evidence)),
        fact(
          "Verifier and annotator agree on the outcome",
          verifierChecks.both > 0
            ? outOf(verifierChecks.same, verifierChecks.both)
            : "unknown: no run has both verdicts",
        ),
      ),
      text(
        "A step without a label or an edit is unjudged, not known to be right. Labels and verdicts are about the run as recorded. A corrected trace inherits no reward, and has a verdict only from a replay.",
      ),
      ...table("Step labels", ["Question", "Yes", "No", "Agreement"], axes),
      ...chart("Verifier's verdict", "traces", tallies.verdicts),
      ...chart("Verifier's version", "traces", tallies.verifiers),
      ...chart("Verdict on the repair, in a replay", "corrections", tallies.repairVerdicts),
      ...chart("Verifier of the replay", "corrections", tallies.replayVerifiers),
      ...chart("Outcome, as annotators judged it", "annotations", tallies.outcomes),
      ...chart("How the run ended", "traces", tallies.endings),
    ],
  };
}
