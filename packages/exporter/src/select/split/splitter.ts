import { hexOf, InputError } from "@tracemend/core";
import { digest } from "../../compact/keys.js";
import { type Split, type SplitReport, type SplitRules, SPLITS } from "../../manifest/splits.js";
import type { Disposition } from "../disposition.js";
import { assign, GroupTable } from "./assign.js";
import { countUntimed } from "./cut-off.js";
import type { SplitFacts } from "./facts.js";
import { Grouping, type Groups } from "./groups.js";
import { rulesOf, type SplitOptions, START_AFRESH } from "./rules.js";
import { KeySplits, readAssignment, SAVED_SPLITS, type SplitAssignment } from "./saved.js";

/** Puts whole groups of annotations in train, dev and test. */
export class Splitter {
  /** The splits that have a share. */
  readonly splits: Split[];
  /** The saved assignment, and after `decide` this export's groups too. */
  readonly assignment: SplitAssignment;
  /** Complete after `decide`. */
  readonly report: SplitReport;
  private readonly grouping: Grouping;
  /** Under a cut-off: for each annotation, whether its trace is later. */
  private readonly later: (boolean | undefined)[] | undefined;
  private readonly traceIds: string[] = [];

  private constructor(
    private readonly options: SplitOptions,
    private readonly rowFiles: readonly string[],
    saved: SplitAssignment | undefined,
  ) {
    const rules = rulesOf(options, saved?.rules);
    this.splits = SPLITS.filter((split) => rules.shares[split] > 0);
    this.assignment = { rules, keys: saved?.keys ?? new KeySplits() };
    this.grouping = new Grouping(rules.group_by);
    this.later = rules.test_after === null ? undefined : [];
    this.report = { rules, sizes: {}, largest_group: 0, joined_by: {}, joins: [], remarks: [] };
    const drawn = ({ shares, seed }: SplitRules): string => JSON.stringify([shares, seed]);
    if (saved && drawn(saved.rules) !== drawn(rules))
      this.report.remarks.push(`The new shares or seed apply only to new groups. ${START_AFRESH}`);
  }

  /** `folder` is that of the export, where an earlier one may have left its assignment. */
  static async open(options: SplitOptions, rowFiles: readonly string[], folder?: string): Promise<Splitter> {
    const from = options.splitsFrom ?? folder;
    const saved = from === undefined ? undefined : await readAssignment(from);
    if (saved || options.splitsFrom === undefined) return new Splitter(options, rowFiles.toSorted(), saved);
    throw new InputError({
      file: from,
      cause: `there is no ${SAVED_SPLITS} in this folder.`,
      remedy: "Name the folder of an export that was made with --split.",
    });
  }

  survey(traceId: string, facts: SplitFacts): void {
    this.grouping.add(facts);
    this.later?.push(facts.isLater);
    this.traceIds.push(traceId);
  }

  /** The dispositions are in the order of the survey. */
  decide(dispositions: readonly Disposition[]): void {
    const { report, splits, later } = this;
    if (dispositions.length > 0) this.checkKeys();
    const groups = this.grouping.finish();
    report.joined_by = groups.joinedBy;
    const table = this.tableOf(groups, dispositions);
    this.honourClaims(groups, table);
    const free = table.all.filter((group) => !table.splitOf(group) && table.files[group]).length;
    const open = later ? splits.filter((split) => split !== "test") : splits;
    assign(table, this.rowFiles.length, open, report.rules.shares);

    groups.ofAnnotation.forEach((group, at) => (dispositions[at]!.split = table.splitOf(group)));
    groups.ofKey.forEach((group, key) =>
      this.assignment.keys.set(groups.keys.keyAt(key), table.splitOf(group)!),
    );
    for (const split of splits) report.sizes[split] = { groups: 0, annotations: 0, edited: 0 };
    for (const group of table.all) {
      const size = report.sizes[table.splitOf(group)!]!;
      size.groups += Number(table.annotations[group]! > 0);
      size.annotations += table.annotations[group]!;
      size.edited += table.edited[group]!;
      report.largest_group = Math.max(report.largest_group, table.edited[group]!);
    }
    this.checkFilled(table, free);
  }

  private checkKeys(): void {
    const { remarks } = this.report;
    this.grouping.requirePaths(this.options.groupBy ?? []);
    for (const [path, count] of this.grouping.lacking)
      if (count > 0) remarks.push(`Annotations whose trace has no ${path} to group by: ${count}.`);
    const untimed = this.later && countUntimed(this.later, this.report.rules);
    if (untimed) remarks.push(`Annotations whose trace has no time, and counts as earlier: ${untimed}.`);
  }

  private tableOf(
    { count, ofAnnotation, keys, ofKey }: Groups,
    dispositions: readonly Disposition[],
  ): GroupTable {
    const table = new GroupTable(count);
    dispositions.forEach(({ entry, dropped }, at) => {
      if (dropped) return;
      const group = ofAnnotation[at]!;
      table.annotations[group]!++;
      // A run that is learned from takes up a share of its split, as a correction does.
      table.edited[group]! += Number(entry.edited || (entry.run !== undefined && entry.hasRows));
      for (const { file } of entry.lines)
        if (this.rowFiles.includes(file)) table.files[group]! |= 1 << this.rowFiles.indexOf(file);
    });
    const least = new Int32Array(count).fill(-1);
    ofKey.forEach((group, key) => {
      if (least[group]! < 0 || keys.compare(key, least[group]!) < 0) least[group] = key;
    });
    least.forEach((key, group) => {
      const [high, low] = digest(`${this.report.rules.seed} ${hexOf(keys.keyAt(key))}`);
      table.rank[group] = high * 2 ** 32 + low;
    });
    return table;
  }

  /** Places the groups that the saved assignment or the cut-off has a claim on. */
  private honourClaims({ ofAnnotation, keys, ofKey }: Groups, table: GroupTable): void {
    const claims = new Uint8Array(table.all.length);
    const bit = (split: Split | undefined): number => (split ? 1 << SPLITS.indexOf(split) : 0);
    ofKey.forEach((group, key) => (claims[group]! |= bit(this.assignment.keys.get(keys.keyAt(key)))));
    this.later?.forEach((isLater, at) => isLater && (claims[ofAnnotation[at]!]! |= bit("test")));
    const joins = new Map<number, { from: Split[]; ids: Set<string> }>();
    claims.forEach((claim, group) => {
      // A model may have been trained on the part that was in train, so the group can no longer test it.
      const from = SPLITS.filter((split) => claim & bit(split));
      const [split] = from;
      if (!split) return;
      if (!this.splits.includes(split)) {
        throw new InputError({
          cause: `the saved assignment has groups in ${split}, to which these shares give nothing.`,
          remedy: `Give ${split} a share. ${START_AFRESH}`,
        });
      }
      table.put(group, split);
      if (from.length > 1) joins.set(group, { from, ids: new Set() });
    });
    ofAnnotation.forEach((group, at) => joins.get(group)?.ids.add(this.traceIds[at]!));
    this.report.joins = Array.from(joins.values(), ({ from, ids }) => ({
      from,
      to: from[0]!,
      trace_ids: [...ids].sort(),
    }));
    this.report.joins.sort((a, b) => (a.trace_ids[0]! < b.trace_ids[0]! ? -1 : 1));
  }

  /** `free` is how many groups with rows the assignment could place. */
  private checkFilled(table: GroupTable, free: number): void {
    const { splits, report } = this;
    const lacking = (filled: Int32Array): Split[] =>
      splits.filter((split) => !filled.some((group) => table.splitOf(group) === split));
    const filled = table.all.filter((group) => table.files[group]);
    const [empty] = lacking(filled);
    if (empty)
      throw new InputError(
        this.whyEmpty(
          empty,
          filled.map((group) => table.edited[group]!),
          free,
        ),
      );
    this.rowFiles.forEach((file, number) => {
      const without = lacking(table.holders(filled, number));
      if (without.length > 0 && without.length < splits.length)
        report.remarks.push(
          `${file} is empty in ${without.join(" and ")}: too few groups with such rows were left to place.`,
        );
    });
  }

  /** `filled` has the edited annotations of each group with rows. */
  private whyEmpty(empty: Split, filled: Int32Array, free: number): { cause: string; remedy: string } {
    const { splits, report } = this;
    const start = `${empty} would be empty:`;
    if (filled.length === 0)
      return { cause: `${start} no annotation makes a row.`, remedy: "Export without --split to see why." };
    if (filled.length < splits.length) {
      const edited = filled.reduce((sum, count) => sum + count, 0);
      const links = Object.entries(report.joined_by).map(([kind, count]) => `${kind} (${count})`);
      return {
        cause:
          `${start} ${splits.length} splits need as many groups, and the edited annotations (${edited}) form only ${filled.length}.` +
          (links.length > 0 ? ` They are joined by: ${links.join(", ")}.` : ""),
        remedy: "Correct traces of more tasks, group by fewer keys, or ask for fewer splits.",
      };
    }
    if (this.later) {
      const side = empty === "test" ? "no group with rows is later" : "too few groups with rows are earlier";
      return { cause: `${start} ${side} than ${report.rules.test_after}.`, remedy: "Move the cut-off." };
    }
    return {
      cause: `${start} the saved assignment puts ${filled.length - free} of the ${filled.length} groups in other splits.`,
      remedy: `Export the earlier data too. ${START_AFRESH}`,
    };
  }
}
