import { join } from "node:path";
import { counted, grouped, type Problem } from "@tracemend/core";
import { problemRecord } from "@tracemend/exporter";
import { REPLAY_REPORT, REPLAYED_FILE, type ReplaySummary } from "@tracemend/files";
import { modelParagraphs } from "./model-summary.js";
import { problemLines, shellWord, withBlankLines } from "./print.js";
import { verdictLines } from "./verdict-summary.js";

const SHOWN = 5;

export const STATUSES = {
  replayed: "replayed",
  drifted: "drifted",
  contradicted: "with a typed result that is not the real one",
  stopped: "stopped short",
  infrastructure_error: "with an infrastructure error",
  invalid: "not valid",
  not_run: "with nothing to run",
};

/** What a replay found, and what to do next. `folder` is undefined for a filter. */
export function replaySummary(summary: ReplaySummary, folder: string | undefined): string[] {
  const { counts, drift, problems, environment } = summary;
  const outcomes = Object.entries(STATUSES).flatMap(([status, words]) => {
    const count = counts[status as keyof typeof STATUSES];
    return count > 0 || status === "replayed" ? `${grouped(count)} ${words}` : [];
  });
  const faults = counts.read - counts.replayed - counts.drifted - counts.not_run;
  const paragraphs = [
    [
      `${counted(counts.read, "episode")} in ${environment ?? "the environment"}: ${outcomes.join(", ")}.`,
      ...callLines(summary),
    ],
    verdicts(summary),
    ...(summary.model ? modelParagraphs(summary.model) : []),
    drift.length > 0 ? driftLines(summary) : [],
    faults > 0 ? [`${counted(faults, "problem")}:`, ...problemLines(problems, faults)] : [],
    folder === undefined ? [] : nextSteps(summary, folder),
  ];
  return withBlankLines(paragraphs);
}

/** A summary for `--json`. */
export function withProblemRecords(summary: { problems: readonly Problem[] }): object {
  const problems = summary.problems.map((problem) => ({ code: problem.code, ...problemRecord(problem) }));
  return { ...summary, problems };
}

function callLines({ calls, resumed, withdrawn_marks: withdrawn }: ReplaySummary): string[] {
  const parts = [
    calls.new > 0 && `${grouped(calls.new)} got a result for the first time`,
    calls.changed > 0 && `${grouped(calls.changed)} got another result`,
    calls.drift > 0 && `${grouped(calls.drift)} drifted`,
    calls.contradiction > 0 && `${grouped(calls.contradiction)} did not give what was typed`,
  ].filter(Boolean);
  const allMatch = calls.run > 0 ? ", and each gave the result in its trace" : "";
  return [
    `${counted(calls.run, "call")} ran${parts.length > 0 ? `: ${parts.join(", ")}` : allMatch}.`,
    resumed > 0 && `An earlier run had finished ${counted(resumed, "episode")}.`,
    withdrawn > 0 &&
      `Taken back, as they were made for another result: ${counted(withdrawn, "mark")} of Keep or Still true.`,
  ].filter((line) => line !== false);
}

function verdicts({ repairs, recorded, has_verifier: hasVerifier }: ReplaySummary): string[] {
  if (!hasVerifier) return ["There are no verdicts: the environment has no verifier that may run."];
  const { passed, failed, disputed } = recorded;
  const named = disputed.slice(0, SHOWN).join(", ") + (disputed.length > SHOWN ? " and more" : "");
  return [
    ...verdictLines(repairs),
    passed + failed > 0 &&
      `The verifier passed ${grouped(passed)} of ${counted(passed + failed, "recorded run")}.`,
    disputed.length > 0 &&
      `For ${grouped(disputed.length)}, the trace's own record says otherwise: ${named}.`,
  ].filter((line) => line !== false);
}

function driftLines({ drift }: ReplaySummary): string[] {
  const causes = drift
    .slice(0, SHOWN)
    .flatMap(({ cause, calls, traces, example }) => [
      `  - ${cause}: ${counted(calls, "call")} in ${counted(traces, "trace")}, such as`,
      `    ${example.replaceAll("\n", "\n    ")}`,
    ]);
  return [
    "Drift, by cause:",
    ...causes,
    ...(drift.length > SHOWN ? [`  ... and ${counted(drift.length - SHOWN, "more cause")}`] : []),
    "Use the environment as it was when the traces were recorded, or list what varies under ignore in its file.",
  ];
}

function nextSteps({ counts, repairs, calls }: ReplaySummary, folder: string): string[] {
  const hasReport = counts.replayed + counts.not_run < counts.read;
  const lines = [
    `Wrote ${join(folder, REPLAYED_FILE)}.${hasReport ? ` ${join(folder, REPLAY_REPORT)} has each drift and problem.` : ""}`,
  ];
  if (repairs.passed + calls.new + calls.changed === 0) return lines;
  const command = `tracemend export ${shellWord(folder)} --out data --format trl${repairs.passed > 0 ? " --verified" : ""}`;
  return [...lines, "For training rows:", `  ${command}`];
}
