import { InputError } from "@tracemend/core";
import type { EditedTrace } from "../../rows/row-format.js";
import type { Curator, Fate } from "../second-pass.js";
import { assign, type Lot } from "./assign.js";
import { CutOff } from "./cut-off.js";
import { digest, type Group, Grouping } from "./groups.js";
import type { SplitReport } from "./report.js";
import { rulesOf, type Split, type SplitOptions, type SplitRules, SPLITS, START_AFRESH } from "./rules.js";
import { type Assignment, readAssignment, SAVED_SPLITS } from "./saved.js";

/** Puts whole groups of annotations in train, dev and test. */
export class Splitter implements Curator {
  /** The splits that have a share. */
  readonly splits: Split[];
  /** The saved assignment, and after `decide` this export's groups too. */
  readonly assignment: Assignment;
  /** Complete after `decide`. */
  readonly report: SplitReport;
  private readonly grouping: Grouping;
  private readonly cutOff: CutOff | undefined;
  private readonly traceIds: string[] = [];
  private firstKeys: string[] | undefined;

  private constructor(
    private readonly options: SplitOptions,
    private readonly rowFiles: readonly string[],
    saved: Assignment | undefined,
  ) {
    const rules = rulesOf(options, saved?.rules);
    this.splits = SPLITS.filter((split) => rules.shares[split] > 0);
    this.assignment = { rules, splitOf: saved?.splitOf ?? new Map<string, Split>() };
    this.grouping = new Grouping(rules.group_by);
    this.cutOff = rules.test_after === null ? undefined : new CutOff(rules.test_after, rules.time_key);
    this.report = { rules, sizes: {}, largest_group: 0, joined_by: {}, joins: [], remarks: [] };
    const drawn = ({ shares, seed }: SplitRules): string => JSON.stringify([shares, seed]);
    if (saved && drawn(saved.rules) !== drawn(rules))
      this.report.remarks.push(`The new shares or seed apply only to new groups. ${START_AFRESH}`);
  }

  /** `folder` is that of the export, where an earlier one may have left its assignment. */
  static async open(options: SplitOptions, rowFiles: readonly string[], folder?: string): Promise<Splitter> {
    const from = options.splitsFrom ?? folder;
    const saved = from === undefined ? undefined : await readAssignment(from);
    if (saved || options.splitsFrom === undefined) return new Splitter(options, rowFiles, saved);
    throw new InputError({
      file: from,
      cause: `there is no ${SAVED_SPLITS} in this folder.`,
      remedy: "Name the folder of an export that was made with --split.",
    });
  }

  survey(annotation: EditedTrace): void {
    const { original } = annotation.revision;
    this.firstKeys ??= original.source.keys().slice(0, 30);
    this.grouping.add(original);
    this.cutOff?.add(annotation);
    this.traceIds.push(annotation.traceId);
  }

  decide(fates: readonly Fate[]): void {
    const { report, splits, cutOff } = this;
    if (fates.length > 0) this.checkKeys();
    const { groups, joinedBy } = this.grouping.finish();
    report.joined_by = joinedBy;
    const lots = groups.map((group) => this.lotOf(group, fates));
    const free = lots.filter(({ split, files }) => !split && files.length > 0).length;
    assign(lots, cutOff ? splits.filter((split) => split !== "test") : splits, report.rules.shares);

    for (const split of splits) report.sizes[split] = { groups: 0, annotations: 0, edited: 0 };
    groups.forEach(({ members, keys }, at) => {
      const { split, annotations, edited } = lots[at]!;
      for (const member of members) fates[member]!.split = split;
      for (const key of keys) this.assignment.splitOf.set(key, split!);
      const size = report.sizes[split!]!;
      size.groups += Number(annotations > 0);
      size.annotations += annotations;
      size.edited += edited;
      report.largest_group = Math.max(report.largest_group, edited);
    });
    report.joins.sort((a, b) => (a.trace_ids[0]! < b.trace_ids[0]! ? -1 : 1));
    this.checkFilled(lots, free);
  }

  private checkKeys(): void {
    const { remarks } = this.report;
    this.grouping.requirePaths(this.options.groupBy ?? [], this.firstKeys!);
    for (const [path, count] of this.grouping.lacking)
      if (count > 0) remarks.push(`Annotations whose trace has no ${path} to group by: ${count}.`);
    const untimed = this.cutOff?.untimed();
    if (untimed) remarks.push(`Annotations whose trace has no time, and counts as earlier: ${untimed}.`);
  }

  private lotOf({ members, keys }: Group, fates: readonly Fate[]): Lot {
    const entries = members.flatMap((member) => (fates[member]!.dropped ? [] : fates[member]!.entry));
    const claims = new Set(keys.map((key) => this.assignment.splitOf.get(key)));
    if (members.some((member) => this.cutOff?.later[member])) claims.add("test");
    // A model may have been trained on the part that was in train, so the group can no longer test it.
    const from = SPLITS.filter((split) => claims.has(split));
    const [split] = from;
    if (split && !this.splits.includes(split)) {
      throw new InputError({
        cause: `the saved assignment has groups in ${split}, to which these shares give nothing.`,
        remedy: `Give ${split} a share. ${START_AFRESH}`,
      });
    }
    if (from.length > 1) {
      const ids = new Set(members.map((member) => this.traceIds[member]!));
      this.report.joins.push({ from, to: split!, trace_ids: [...ids].sort() });
    }
    return {
      rank: digest(`${this.report.rules.seed} ${keys.reduce((a, b) => (a < b ? a : b))}`),
      annotations: entries.length,
      edited: entries.filter(({ edited }) => edited).length,
      files: this.rowFiles.filter((name) =>
        entries.some(({ lines }) => lines.some(({ file }) => file === name)),
      ),
      split,
    };
  }

  /** `free` is how many groups with rows the assignment could place. */
  private checkFilled(lots: readonly Lot[], free: number): void {
    const { splits, report } = this;
    const lacking = (filled: readonly Lot[]): Split[] =>
      splits.filter((split) => !filled.some((lot) => lot.split === split));
    const filled = lots.filter(({ files }) => files.length > 0);
    const [empty] = lacking(filled);
    if (empty) throw new InputError(this.whyEmpty(empty, filled, free));
    for (const file of this.rowFiles) {
      const without = lacking(filled.filter(({ files }) => files.includes(file)));
      if (without.length > 0 && without.length < splits.length)
        report.remarks.push(
          `${file} is empty in ${without.join(" and ")}: too few groups with such rows were left to place.`,
        );
    }
  }

  private whyEmpty(empty: Split, filled: readonly Lot[], free: number): { cause: string; remedy: string } {
    const { splits, report } = this;
    const start = `${empty} would be empty:`;
    if (filled.length === 0)
      return { cause: `${start} no annotation makes a row.`, remedy: "Export without --split to see why." };
    if (filled.length < splits.length) {
      const edited = filled.reduce((sum, lot) => sum + lot.edited, 0);
      const links = Object.entries(report.joined_by).map(([kind, count]) => `${kind} (${count})`);
      return {
        cause:
          `${start} ${splits.length} splits need as many groups, and the edited annotations (${edited}) form only ${filled.length}.` +
          (links.length > 0 ? ` They are joined by: ${links.join(", ")}.` : ""),
        remedy: "Correct traces of more tasks, group by fewer keys, or ask for fewer splits.",
      };
    }
    if (this.cutOff) {
      const side = empty === "test" ? "no group with rows is later" : "too few groups with rows are earlier";
      return { cause: `${start} ${side} than ${report.rules.test_after}.`, remedy: "Move the cut-off." };
    }
    return {
      cause: `${start} the saved assignment puts ${filled.length - free} of the ${filled.length} groups in other splits.`,
      remedy: `Export the earlier data too. ${START_AFRESH}`,
    };
  }
}
