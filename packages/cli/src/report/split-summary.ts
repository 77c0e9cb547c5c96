import { counted, grouped } from "@tracemend/core";
import { type Manifest, shareUnitOf } from "@tracemend/exporter";
import { percent, SHOWN_PROBLEMS } from "./print.js";

/** The sizes that a split reached, and the groups that had to move. */
export function splitSummary({ splits, unedited_runs: runs }: Manifest): string[] {
  if (!splits) return [];
  const { rules, sizes, joins, remarks, largest_group: largest } = splits;
  const unit = shareUnitOf(splits);
  const edited = runs ? "edited or learned" : "edited";
  const total = Object.values(sizes).reduce((sum, size) => sum + size[unit], 0);
  const lines = Object.entries(sizes).map(([split, { groups, [unit]: count }]) => {
    const asked =
      rules.test_after === null ? `, asked ${percent(rules.shares[split as keyof typeof sizes])}` : "";
    return `  ${split.padEnd(5)}  ${grouped(count)} ${unit === "edited" ? edited : unit} (${percent(count / total)}${asked}) in ${counted(groups, "group")}`;
  });
  if (largest > 0) lines.push(`  The largest group has ${counted(largest, `${edited} annotation`)}.`);
  if (rules.group_by.length > 0) lines.push(`  Also grouped by ${rules.group_by.join(", ")}.`);
  if (rules.test_after !== null) lines.push(`  Test holds the groups after ${rules.test_after}.`);
  lines.push(...remarks.map((remark) => `  ${remark}`));
  if (joins.length > 0) {
    lines.push(
      "",
      `Groups joined across splits: ${grouped(joins.length)}. manifest.json lists their traces.`,
    );
    for (const { from, to, trace_ids: ids } of joins.slice(0, SHOWN_PROBLEMS)) {
      const traces = `${ids.slice(0, SHOWN_PROBLEMS).join(", ")}${ids.length > SHOWN_PROBLEMS ? ", ..." : ""}`;
      lines.push(`  - ${from.join(" and ")}, now all in ${to}: ${traces}`);
    }
  }
  return ["", "Splits:", ...lines];
}
