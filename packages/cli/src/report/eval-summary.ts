import { counted, grouped } from "@tracemend/core";
import type { EvalCounts, EvalReport, TurnResult } from "@tracemend/replay";
import { percent, SHOWN_PROBLEMS } from "./print.js";

const COLUMNS: [keyof EvalCounts, string][] = [
  ["turns", "turns"],
  ["passed", "passed"],
  ["corrected", "corrected"],
  ["repeated", "repeated"],
  ["other", "other"],
  ["not_judged", "not judged"],
  ["error", "error"],
];

/** The counts by error type and by tool, each as rows of cells under a head. */
export function evalTables(report: EvalReport): string[][][] {
  const table = (title: string, groups: Record<string, EvalCounts>): string[][] => [
    [title, ...COLUMNS.map(([, name]) => name)],
    ...Object.entries(groups).map(([name, counts]) => [
      name,
      ...COLUMNS.map(([key]) => grouped(counts[key])),
    ]),
  ];
  return [table("Error type", report.by_error_type), table("Tool", report.by_tool)];
}

/** The result in sentences. */
export function evalHeadlines({
  model,
  counts,
  pass_rate: rate,
  verified,
  comparison,
}: EvalReport): string[] {
  const lines = [
    `${model} passed ${grouped(counts.passed)} of ${counted(counts.turns, "corrected turn")} (${percent(rate)}), ${verified ? "by the verifier's verdict" : "by making the correction"}.`,
    `It made the correction at ${grouped(counts.corrected)}, repeated the mistake at ${grouped(counts.repeated)}, and did something else at ${grouped(counts.other)}.`,
  ];
  if (counts.not_judged > 0) {
    const remedy = verified ? "" : " With --env, a verifier judges free text too.";
    lines.push(`Not judged, and so not passed: ${grouped(counts.not_judged)}.${remedy}`);
  }
  if (comparison) {
    const { turns, passed_before: before, passed_now: now, fixed, regressed } = comparison;
    lines.push(
      `Against ${comparison.model}, on ${counted(turns, "turn")} in both reports: ${grouped(before)} passed before and ${grouped(now)} now; ${grouped(fixed.length)} fixed, ${grouped(regressed.length)} regressed.`,
    );
  }
  return lines;
}

/** What a person may want to look at, by title. The entries may quote traces and the model. */
export function evalLists({
  turns,
  comparison,
  problems,
  not_asked: notAsked,
}: EvalReport): [string, string[]][] {
  const regressed = new Set(comparison?.regressed);
  const named = (isListed: (turn: TurnResult) => boolean): string[] =>
    turns.filter(isListed).map(({ trace_id: id, step, outcome, answer, detail }) => {
      const what = outcome === "error" ? detail : (answer ?? detail)?.replace(/\s+/g, " ").slice(0, 120);
      return `${id}, ${step === null ? "final answer" : `step ${step}`}: ${what ?? outcome}`;
    });
  const lists: [string, string[]][] = [
    ["Regressed", named(({ id }) => regressed.has(id))],
    ["Repeated the mistake", named(({ outcome }) => outcome === "repeated")],
    ["Errors", named(({ outcome }) => outcome === "error")],
    ["Problems", problems],
    [
      "Annotations with no turn to ask at",
      Object.entries(notAsked).map(([why, count]) => `${why}: ${grouped(count)}`),
    ],
  ];
  return lists.filter(([, entries]) => entries.length > 0);
}

export function usageLine({ usage }: EvalReport): string {
  const tokens = `${grouped(usage.input_tokens)} tokens in and ${grouped(usage.output_tokens)} out`;
  return (
    `${counted(usage.requests, "request")}, ${tokens}.` +
    (usage.uncounted > 0 ? ` Replies without token counts: ${grouped(usage.uncounted)}.` : "") +
    (usage.reused > 0 ? ` Replies that were paid for already: ${grouped(usage.reused)}.` : "")
  );
}

export function evalSummary(report: EvalReport, journal: string): string[] {
  const tables = evalTables(report);
  const width = Math.max(...tables.flat().map(([name]) => name!.length));
  const aligned = (rows: string[][]): string[] =>
    rows.map(([name, ...cells]) =>
      [name!.padEnd(width), ...cells.map((cell, at) => cell.padStart(rows[0]![at + 1]!.length))].join("  "),
    );
  const lists = evalLists(report).flatMap(([title, entries]) => [
    "",
    `${title}:`,
    ...entries.slice(0, SHOWN_PROBLEMS).map((entry) => `  - ${entry.replaceAll("\n", "\n    ")}`),
    ...(entries.length > SHOWN_PROBLEMS
      ? [`  ... and ${entries.length - SHOWN_PROBLEMS} more, which --json lists`]
      : []),
  ]);
  const isKept = report.usage.unanswered > 0 && report.turns.some(({ answer }) => answer !== undefined);
  const resume = isKept
    ? [`The same command goes on from the replies in ${journal}. If the model changes, remove that file.`]
    : [];
  return [
    ...evalHeadlines(report),
    ...tables.flatMap((rows) => ["", ...aligned(rows)]),
    ...lists,
    "",
    usageLine(report),
    ...resume,
  ];
}
