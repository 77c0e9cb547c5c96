import { counted, grouped } from "@tracemend/core";
import { problemRecord } from "@tracemend/exporter";
import { traceCount, type TraceTotals } from "@tracemend/files";
import { passedOverSummary } from "./passed-over-summary.js";
import { problemLines } from "./print.js";

/** What was found in files of traces, as data and as lines. */
export function traceSummary(totals: TraceTotals): { data: object; lines: string[] } {
  const { formats, duplicates, renamed, deleted, filtered, not_read: notRead, problems } = totals;
  const traces = traceCount(totals);
  const kinds = Object.entries(formats).map(([name, count]) => `${grouped(count)} ${name}`);
  const lines = [`Read ${counted(traces, "trace")} (${kinds.join(", ")}).`];
  if (duplicates > 0) lines.push(`Left out ${counted(duplicates, "exact repeat")}.`);
  if (deleted > 0) lines.push(`Left out ${counted(deleted, "trace")} on the deletion list.`);
  if (filtered > 0) lines.push(`Left out ${counted(filtered, "trace")} not matched by --where.`);
  if (renamed > 0)
    lines.push(`${counted(renamed, "trace")} got a ~suffix, since another trace has the same id.`);
  const names = Object.entries(notRead).map(([name, count]) => `"${name}" in ${counted(count, "trace")}`);
  if (names.length > 0) {
    lines.push(`Not read: ${names.join(", ")}.`);
    lines.push(
      "Where the model saw or wrote such a thing, no turn from there on becomes a trainer's row (docs/trace-formats.md).",
    );
  }
  if (problems.length > 0)
    lines.push(`${counted(problems.length, "problem")}:`, ...problemLines(problems, problems.length));
  const unread = passedOverSummary(totals.passedOver);
  const counts = {
    traces,
    formats,
    duplicates,
    renamed,
    ...(deleted > 0 && { deleted }),
    ...(filtered > 0 && { filtered }),
    ...(names.length > 0 && { not_read: notRead }),
  };
  return {
    data: { ...counts, problems: problems.map(problemRecord), ...unread.data },
    lines: [...lines, ...unread.lines],
  };
}
