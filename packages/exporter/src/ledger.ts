import type { Problem } from "@tracemend/core";
import type { Manifest } from "./manifest.js";
import type { Outcome } from "./outcome.js";
import type { Destination } from "./output/destination.js";
import { CORRECTIONS, editRecord, RECORD_VERSION } from "./records/write-record.js";

const PROBLEMS = "problems.jsonl";
const UNUSED = "unused_edits.jsonl";

/** Writes each outcome to its files and counts it, so that the totals add up. */
export class Ledger {
  /** The files that it writes in every format. */
  static readonly files = [CORRECTIONS, PROBLEMS, UNUSED];

  readonly totals: Pick<Manifest, "counts" | "unused_edits" | "rows_not_written" | "notes"> = {
    counts: { annotations: 0, exported: 0, unedited: 0, left_out: {}, problems: 0 },
    unused_edits: 0,
    rows_not_written: {},
    notes: {},
  };
  private records = 0;

  constructor(private readonly out: Destination) {
    out.write(CORRECTIONS, [`{"format_version":${RECORD_VERSION},"records":[`], 0);
  }

  enter(outcome: Outcome): void {
    const { counts, notes } = this.totals;
    counts.annotations++;
    switch (outcome.kind) {
      case "left_out":
        return tally(counts.left_out, [outcome.reason]);
      case "problem":
        counts.problems++;
        return this.writeLine(PROBLEMS, problemRecord(outcome.problem));
      case "unedited":
        counts.unedited++;
        break;
      case "edited":
        this.enterRows(outcome);
    }
    tally(notes, outcome.notes);
    this.out.write(CORRECTIONS, [this.records++ === 0 ? "\n" : ",\n", ...outcome.record], 1);
  }

  close(): void {
    const { records } = this;
    const { unedited } = this.totals.counts;
    this.out.write(
      CORRECTIONS,
      [`\n],"n_total":${records},"n_edited":${records - unedited},"n_unedited":${unedited}}\n`],
      0,
    );
  }

  private enterRows({ edited, rows: { rows, notWritten, unused } }: Outcome & { kind: "edited" }): void {
    const { totals } = this;
    if (rows.length > 0) totals.counts.exported++;
    else tally(totals.counts.left_out, ["no row in this format"]);
    for (const { file, pieces } of rows) this.out.write(file, [...pieces, "\n"], 1);
    tally(totals.rows_not_written, notWritten);
    totals.unused_edits += unused.length;
    for (const { change, cause, remedy } of unused) {
      const { traceId, annotator, revision } = edited;
      this.writeLine(UNUSED, {
        trace_id: traceId,
        annotator,
        ...editRecord(change, revision),
        cause,
        remedy,
      });
    }
  }

  private writeLine(file: string, value: object): void {
    this.out.write(file, [`${JSON.stringify(value)}\n`], 1);
  }
}

/** A problem as the files spell it. */
export function problemRecord(problem: Problem): object {
  const { file, record, task, annotation, traceId, annotator, field, cause, remedy, submitted } = problem;
  return { file, record, task, annotation, trace_id: traceId, annotator, field, cause, remedy, submitted };
}

function tally(counts: Record<string, number>, reasons: readonly string[]): void {
  for (const reason of reasons) counts[reason] = (counts[reason] ?? 0) + 1;
}
