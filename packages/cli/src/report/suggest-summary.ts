import { join } from "node:path";
import { counted, grouped } from "@tracemend/core";
import { PROPOSALS_FILE, type SuggestSummary } from "@tracemend/files";
import { NO_PROPOSAL } from "@tracemend/suggest";
import { usageLines } from "./model-summary.js";
import { countsInWords, problemLines, shellWord, withBlankLines } from "./print.js";
import { STATUSES } from "./replay-summary.js";

const OUTCOMES = {
  proposed: "with a proposal",
  nothing_found: "with none",
  corrected: "corrected already",
  repeat: "repeated",
  comparison: "comparing two runs",
  problem: "with a problem",
};
const SOURCES = { like: "like a person's fix", log: "from the logs", model: "from the model" };
const VERDICTS = { passed: "passed", failed: "failed", ...STATUSES, replayed: "with no verifier to ask" };

const listed = (counts: [string, number][]): string[] =>
  counts.map(([reason, count]) => `  - ${reason}: ${grouped(count)}`);

/** What `suggest` found, and what to do next. */
export function suggestSummary(summary: SuggestSummary, folder: string): string[] {
  const { counts, proposals, like, model, verdicts, problems, problem_count: problemCount } = summary;
  const leftOut = Object.entries(counts.left_out);
  const leftOutCount = leftOut.reduce((sum, [, count]) => sum + count, 0);
  const outcomes = countsInWords(
    { ...counts, left_out: leftOutCount },
    { ...OUTCOMES, left_out: "left out" },
  );
  const total = proposals.like + proposals.log + proposals.model;
  const paragraphs = [
    [`${counted(counts.read, "trace")}: ${outcomes}.`, ...listed(leftOut)],
    like
      ? [
          `--like: ${counted(like.corrections, "correction")}, with ${grouped(like.fixes)} ${like.fixes === 1 ? "fix" : "fixes"} to look for.`,
        ]
      : [],
    model ? modelLines(model) : [],
    total > 0
      ? [
          `${counted(total, "proposal")}: ${countsInWords(proposals, SOURCES)}.`,
          ...(verdicts ? [`Replayed: ${countsInWords(verdicts, VERDICTS)}.`] : []),
        ]
      : [],
    problemCount > 0 ? [`${counted(problemCount, "problem")}:`, ...problemLines(problems, problemCount)] : [],
    total > 0
      ? [
          `Wrote ${join(folder, PROPOSALS_FILE)}. A proposal trains nothing until it is accepted:`,
          `  tracemend edit ${shellWord(folder)}`,
        ]
      : [`Wrote no proposal.${like || model ? "" : " For more than the logs hold, add --like or --model."}`],
  ];
  return withBlankLines(paragraphs);
}

function modelLines(model: NonNullable<SuggestSummary["model"]>): string[] {
  const reasons = Object.entries(NO_PROPOSAL).flatMap(([code, words]): [string, number][] => {
    const count = model.no_proposal[code as keyof typeof NO_PROPOSAL];
    return count ? [[words, count]] : [];
  });
  return [
    ...usageLines(model),
    ...(reasons.length > 0 ? ["No proposal came where:", ...listed(reasons)] : []),
  ];
}
