import { join } from "node:path";
import { counted, grouped, LEFT_OUT, type Problem } from "@tracemend/core";
import { describeRuns, type Manifest } from "@tracemend/exporter";
import { contradictionSummary } from "./contradiction-summary.js";
import { outdatedSummary } from "./outdated-summary.js";
import { pairsSummary } from "./pairs-summary.js";
import { problemLines } from "./print.js";
import { privacySummary } from "./privacy-summary.js";
import { splitSummary } from "./split-summary.js";
import { proposalSummary } from "./proposal-summary.js";
import { verdictSummary } from "./verdict-summary.js";

export function outcomeLine(counts: Manifest["counts"], hasVotes = false): string {
  const outcomes = [
    `${grouped(counts.exported)} ${hasVotes ? "edited or voted" : "edited"}`,
    `${grouped(counts.unedited)} unedited`,
    ...Object.entries(counts.left_out).map(
      ([reason, count]) =>
        `${grouped(count)} ${reason === LEFT_OUT.cancelled ? "skipped" : `left out (${reason})`}`,
    ),
    counted(counts.problems, "problem"),
  ];
  return `Read ${counted(counts.annotations, "annotation")}: ${outcomes.join(", ")}.`;
}

/** What an export did, and what to do next. Without `folder`, what it would do. */
export function exportSummary(manifest: Manifest, problems: readonly Problem[], folder?: string): string[] {
  const { counts, files, notes, unused_edits: unused, rows_not_written: notWritten } = manifest;
  const path = (name: string): string => (folder === undefined ? name : join(folder, name));
  const lines = [outcomeLine(counts, (manifest.shortcuts ?? manifest.rankings) !== undefined), ""];

  const rowFiles = Object.entries(files).filter(([name]) => name.includes("trajectory_"));
  const width = Math.max(...rowFiles.map(([name]) => path(name).length));
  lines.push(folder === undefined ? "An export would write:" : "Wrote:");
  for (const [name, { rows }] of rowFiles) {
    lines.push(`  ${path(name).padEnd(width)}  ${counted(rows, name.endsWith(".json") ? "record" : "row")}`);
  }
  lines.push(...splitSummary(manifest), ...privacySummary(manifest), ...pairsSummary(manifest));
  if (manifest.unedited_runs) {
    const sentences = describeRuns(manifest.unedited_runs).map((sentence) => `  ${sentence}`);
    lines.push("", 'From unedited runs, in the rows whose history is "recorded":', ...sentences);
  }

  if (!rowFiles.some(([name, { rows }]) => name.endsWith(".jsonl") && rows > 0)) {
    const why =
      counts.unedited === counts.annotations
        ? `nobody changed a trace${manifest.unedited_runs ? ", and no run gave a turn" : ""}`
        : Object.keys(notWritten).length > 0
          ? "none could be written, for the reasons below"
          : "no annotation holds an edit that could be used";
    lines.push("", `There are no training rows: ${why}.`);
  }
  if (counts.problems > 0) {
    const where = folder === undefined ? "" : `; the annotators' text is kept in ${path("problems.jsonl")}`;
    lines.push(
      "",
      `${counted(counts.problems, "problem")}${where}:`,
      ...problemLines(problems, counts.problems),
    );
  }
  if (unused > 0) {
    lines.push(
      "",
      `${counted(unused, "edit")} reached no row. ${path("unused_edits.jsonl")} says why and how to rescue each.`,
    );
  }
  for (const [title, tally] of [
    ["Rows not written:", notWritten],
    ["Also counted:", notes],
  ] as const) {
    const entries = Object.entries(tally);
    if (entries.length > 0)
      lines.push("", title, ...entries.map(([what, count]) => `  ${what}: ${grouped(count)}`));
  }
  return [
    ...lines,
    ...outdatedSummary(manifest),
    ...verdictSummary(manifest),
    ...proposalSummary(manifest),
    ...contradictionSummary(manifest),
  ];
}
