import { counted, grouped } from "@tracemend/core";
import type { Audit, Finding, Subject } from "@tracemend/exporter";
import { agreementLines, rankingLines } from "./pairs-summary.js";

const SHOWN = { findings: 10, subjects: 5, lines: 6 };

/** An audit's findings by check, with the first few of each. */
export function auditSummary({
  checks,
  traces,
  files,
  findings,
  notes,
  model,
  agreement,
  rankings,
}: Audit): string[] {
  const rows = Object.entries(files).reduce((sum, [name, size]) => sum + (name.endsWith("l") ? size : 0), 0);
  const lines = [`Read ${counted(traces, "edited trace")} and ${counted(rows, "row")}.`, ""];
  for (const check of checks) {
    const [own, allowed] = [findings, notes].map((list) => list.filter((finding) => finding.check === check));
    if (check === "contacts" && allowed!.length > 0) {
      lines.push(`${check}: ${counted(allowed!.length, "note")}`, ...allowed!.flatMap(findingLines));
      lines.push(...allowed!.map(({ remedy }) => `  ${remedy}`));
      continue;
    }
    const remark = allowed!.length > 0 ? ` (${counted(allowed!.length, "note")}, listed by --json)` : "";
    lines.push(`${check}: ${own!.length > 0 ? counted(own!.length, "finding") : "ok"}${remark}`);
    lines.push(...firstOf(own!, SHOWN.findings, findingLines, "  "));
    for (const remedy of new Set(own!.map((finding) => finding.remedy))) lines.push(`  ${remedy}`);
  }
  lines.push(...agreementLines(agreement), ...rankingLines(rankings));
  if (model) {
    lines.push("", `With ${model.name}, max_length=${model.max_length} cuts no row. In tokens:`);
    for (const [file, { median, longest, longest_line: line }] of Object.entries(model.lengths)) {
      lines.push(`  ${file}: median ${grouped(median)}, longest ${grouped(longest)} (line ${line})`);
    }
  }
  const verdict = findings.length > 0 ? `failed with ${counted(findings.length, "finding")}` : "passed";
  return [...lines, "", `The audit ${verdict}.`];
}

function findingLines({ cause, subjects }: Finding): string[] {
  // A leak's first few traces must show both sides of it.
  const firsts = new Set(new Map(subjects.toReversed().map((subject) => [subject.split, subject])).values());
  const ordered = subjects.toSorted((a, b) => Number(firsts.has(b)) - Number(firsts.has(a)));
  return [`  - ${cause}`, ...firstOf(ordered, SHOWN.subjects, subjectLine, "      ")];
}

function subjectLine({ trace_id: id, rows }: Subject): string[] {
  const all = Object.entries(rows);
  const places = all
    .filter(([file]) => all.length === 1 || file.endsWith(".jsonl"))
    .map(([file, at]) => {
      const numbers = `${at.slice(0, SHOWN.lines).join(",")}${at.length > SHOWN.lines ? ",..." : ""}`;
      return file.endsWith(".jsonl") ? `${file}:${numbers}` : `${file}, record ${numbers}`;
    });
  return [`      ${id === null ? "" : `trace ${id}  `}${places.join("  ")}`];
}

function firstOf<Item>(
  items: Item[],
  most: number,
  show: (item: Item) => string[],
  indent: string,
): string[] {
  const more =
    items.length > most ? [`${indent}... and ${grouped(items.length - most)} more (see --json)`] : [];
  return [...items.slice(0, most).flatMap(show), ...more];
}
