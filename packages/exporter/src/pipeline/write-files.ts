import { LEFT_OUT } from "@tracemend/core";
import { addCounts, tally } from "../compact/counts.js";
import { Contradictions } from "../contradictions/contradictions.js";
import {
  judgementAt,
  type JudgementList,
  noJudgements,
  pushJudgement,
} from "../contradictions/judgement-list.js";
import type { Manifest, StageReport } from "../manifest/manifest.js";
import { noRuns, type RunsReport } from "../manifest/runs.js";
import { countLength, type LengthCounts, noLengths } from "../manifest/shortcuts.js";
import type { Destination } from "../output/destination.js";
import { Shortcuts } from "../pairs/shortcuts.js";
import { problemRecord, PROBLEMS } from "../records/problem-record.js";
import { CORRECTIONS, RECORD_VERSION } from "../records/write-record.js";
import type { Stage } from "../stage.js";
import type { DatasetOptions } from "./options.js";
import { type Unusable, UNUSED_EDITS, type Usable } from "./outcome.js";
const LINE_END = ["\n"];
const SEPARATOR = [",\n"];

type Totals = Pick<Manifest, "counts" | "unused_edits" | "rows_not_written" | "notes">;

/** `waiting` stands for an annotation that is held back. It comes again later, as `released`. */
export type Writable =
  ((Usable | Unusable) & { split?: string | undefined; released?: true }) | { kind: "waiting" };

export interface WriteOptions extends Pick<DatasetOptions, "onProblem" | "onProgress"> {
  out: Pick<Destination, "write" | "backlog">;
  splits: Splits;
  /**
   * Set in a thread. Its records follow those of other slices, so it writes no start of the file. Its problems only
   * go to `onProblem`, for the main thread to count and write.
   */
  isSlice: boolean;
}

interface SliceTotals {
  totals: Totals;
  records: { total: number; edited: number };
  written: string[];
  judgements: JudgementList;
  lengths: LengthCounts;
  waiting: number;
}

/** The files that `WriteFiles` writes, given those of the format's rows. */
export function exportFileNames(rowFiles: readonly string[], splits: Splits): string[] {
  const own = splits.flatMap((split) => [...rowFiles, CORRECTIONS].map((file) => inSplit(split, file)));
  return [...own, PROBLEMS, UNUSED_EDITS];
}

/** The last stage. It writes each outcome to its files and counts it, so that the totals add up. */
export class WriteFiles implements Stage<Writable, never, SliceTotals> {
  private readonly totals: Totals = {
    counts: { annotations: 0, exported: 0, unedited: 0, left_out: {}, problems: 0 },
    unused_edits: 0,
    rows_not_written: {},
    notes: {},
  };
  private readonly shortcuts = new Shortcuts();
  private readonly contradictions = new Contradictions();
  /** Of the pairs from corrections. */
  private readonly lengths = noLengths();
  /** A slice cannot compare its judgements with those before it, so it hands them on. */
  private readonly judgements = noJudgements();
  private runs: RunsReport | undefined;
  private waiting = 0;
  /** The keys of the rows that are written only once. */
  private readonly written = new Set<string>();
  /** For each file of records, how many it has. */
  private readonly records = new Map<string, { total: number; edited: number; compared: number }>();

  constructor(private readonly options: WriteOptions) {
    for (const split of options.splits) {
      const path = inSplit(split, CORRECTIONS);
      this.records.set(path, { total: 0, edited: 0, compared: 0 });
      if (!options.isSlice) options.out.write(path, [`{"format_version":${RECORD_VERSION},"records":[`], 0);
    }
  }

  take(item: Writable): [] | Promise<[]> {
    if (item.kind === "waiting") this.waiting++;
    else {
      if (item.released) this.waiting--;
      if (item.kind === "usable") this.writeUsable(item, item.split);
      else this.writeUnusable(item);
    }
    this.tellProgress();
    return this.options.out.backlog()?.then((): [] => []) ?? [];
  }

  /** Ends the files of records. */
  rest(): [] {
    for (const [path, { total, edited, compared }] of this.records) {
      const more = compared > 0 ? `,"n_comparisons":${compared}` : "";
      const counts = `"n_total":${total},"n_edited":${edited},"n_unedited":${total - edited - compared}${more}`;
      this.options.out.write(path, [`\n],${counts}}\n`], 0);
    }
    return [];
  }

  report(): StageReport {
    const contradictions = { ...this.contradictions.report, length: this.lengths };
    return { ...this.totals, unedited_runs: this.runs, contradictions, shortcuts: this.shortcuts.report() };
  }

  state(): SliceTotals {
    const { totals, judgements, lengths, waiting } = this;
    return {
      totals,
      records: this.records.get(CORRECTIONS)!,
      written: [...this.written],
      judgements,
      lengths,
      waiting,
    };
  }

  /** Each record of a slice has a comma before it, so it cannot be the first of the file. */
  accepts({ records, written }: SliceTotals): boolean {
    const fitsComma = records.total === 0 || this.records.get(CORRECTIONS)!.total > 0;
    return fitsComma && !written.some((key) => this.written.has(key));
  }

  merge({ totals, records, written, judgements, lengths, waiting }: SliceTotals): void {
    for (let at = 0; at < judgements.traceIds.length; at++)
      this.contradictions.add(judgementAt(judgements, at));
    addCounts(this.lengths, lengths);
    addCounts(this.totals, totals);
    if (records.total > 0) addCounts(this.records.get(CORRECTIONS)!, records);
    for (const key of written) this.written.add(key);
    this.waiting += waiting;
    this.tellProgress();
  }

  private tellProgress(): void {
    const { counts } = this.totals;
    this.options.onProgress?.(
      this.waiting > 0 ? { ...counts, annotations: counts.annotations + this.waiting } : counts,
    );
  }

  private writeUnusable(outcome: Unusable): void {
    const { counts, notes } = this.totals;
    const { out, isSlice, onProblem } = this.options;
    if (isSlice && outcome.kind === "problem") return onProblem!(outcome.problem);
    const { weight = 1 } = outcome;
    counts.annotations += weight;
    if (outcome.kind === "left_out") {
      if (outcome.note) tally(notes, [outcome.note]);
      return tally(counts.left_out, [outcome.reason], weight);
    }
    counts.problems += weight;
    out.write(PROBLEMS, [`${JSON.stringify(problemRecord(outcome.problem))}\n`], 1);
    onProblem?.(outcome.problem);
  }

  private writeUsable(
    { edited, lines, judgement, hasRows, notWritten, notes, comparison, run }: Usable,
    split?: string,
  ): void {
    const { totals } = this;
    const { out, isSlice } = this.options;
    const weight = comparison?.weight ?? 1;
    if (comparison?.features) this.shortcuts.add(comparison.features);
    if (judgement && isSlice) pushJudgement(this.judgements, judgement);
    else if (judgement) this.contradictions.add(judgement);
    if (run) addCounts((this.runs ??= noRuns()), run);
    totals.counts.annotations += weight;
    if (!edited) totals.counts.unedited++;
    else if (hasRows) totals.counts.exported += weight;
    else tally(totals.counts.left_out, [LEFT_OUT.no_row], weight);
    tally(totals.rows_not_written, notWritten);
    tally(totals.notes, notes);
    for (const { file, pieces, once, longer } of lines) {
      if (longer !== undefined && !comparison) countLength(this.lengths, longer);
      if (once && this.written.has(once.key)) continue;
      if (once) this.written.add(once.key);
      if (once?.note) tally(totals.notes, [once.note]);
      const path = file === UNUSED_EDITS ? file : inSplit(split, file);
      if (file === UNUSED_EDITS) totals.unused_edits++;
      if (file !== CORRECTIONS) {
        out.write(path, pieces, 1);
        out.write(path, LINE_END, 0);
      } else {
        const records = this.records.get(path)!;
        if (comparison) records.compared++;
        else records.edited += Number(edited);
        out.write(path, records.total++ === 0 && !isSlice ? LINE_END : SEPARATOR, 0);
        out.write(path, pieces, 1);
      }
    }
  }
}

/** The folders of an export's rows and records. One that is not split has only its own, which has no name. */
export type Splits = readonly (string | undefined)[];

export const UNSPLIT: Splits = [undefined];

function inSplit(split: string | undefined, file: string): string {
  return split === undefined ? file : `${split}/${file}`;
}
