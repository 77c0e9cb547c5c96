import type { FactKey, Filter } from "@tracemend/core";
import type { FactValue, Group, GroupsRequest } from "../protocol.js";
import type { TraceTable } from "./trace-table.js";

const MOST_VALUES = 50;

/** The groups of the traces that match the filter: how many there are, and those from `offset` on. */
export function groupsOf(
  table: TraceTable,
  filter: Filter,
  { by, order, offset, limit }: Pick<GroupsRequest, "order"> & { by: FactKey; offset: number; limit: number },
): { groups: Group[]; total: number } {
  const column = table.column(by);
  const [selected, rated] = [table.select(filter), table.select(withoutVerdicts(filter))];
  const outcome = (wanted: string): Uint8Array => table.column("outcome").select((value) => value === wanted);
  const [hasPassed, hasFailed] = [outcome("success"), outcome("failure")];

  // By the code of a value. The last is for the traces that have none.
  const perGroup = (): Int32Array => new Int32Array(column.values.length + 1);
  const [counts, passed, failed, firstTraces] = [perGroup(), perGroup(), perGroup(), perGroup()];
  column.forEach((trace, code) => {
    if (selected[trace] && counts[code]!++ === 0) firstTraces[code] = trace;
    passed[code]! += rated[trace]! & hasPassed[trace]!;
    failed[code]! += rated[trace]! & hasFailed[trace]!;
  });

  const codes = [...counts.keys()].filter((code) => counts[code]! > 0);
  const byCount = (a: number, b: number): number => counts[b]! - counts[a]!;
  if (order === "value") {
    const ranks = column.ranks();
    codes.sort((a, b) => (ranks[a] ?? ranks.length) - (ranks[b] ?? ranks.length));
  } else if (order === "pass_rate") {
    // A group with no verdict comes after those that always pass.
    const rate = (code: number): number =>
      passed[code]! + failed[code]! === 0 ? 2 : passed[code]! / (passed[code]! + failed[code]!);
    codes.sort((a, b) => rate(a) - rate(b) || byCount(a, b));
  } else codes.sort(byCount);

  const groups = codes.slice(offset, offset + limit).map((code): Group => ({
    value: column.values[code] ?? null,
    count: counts[code]!,
    passed: passed[code]!,
    failed: failed[code]!,
    title: by === "task" ? table.index.summary(firstTraces[code]!).title : undefined,
  }));
  return { groups, total: codes.length };
}

/** The commonest values of a fact among the selected traces. */
export function commonValues(
  table: TraceTable,
  selected: Uint8Array,
  key: FactKey,
  containing: string,
): FactValue[] {
  const column = table.column(key);
  const counts = new Int32Array(column.values.length + 1);
  column.forEach((trace, code) => (counts[code]! += selected[trace]!));
  const wanted = containing.toLowerCase();
  return [...column.values.keys()]
    .filter((code) => counts[code]! > 0 && String(column.values[code]).toLowerCase().includes(wanted))
    .sort((a, b) => counts[b]! - counts[a]!)
    .slice(0, MOST_VALUES)
    .map((code) => ({ value: column.values[code]!, count: counts[code]! }));
}

/** Among the traces of `outcome=failure`, every pass rate would be 0. So a rate is taken without such conditions. */
function withoutVerdicts(filter: Filter): Filter {
  if (filter.kind === "and") return { kind: "and", filters: filter.filters.map(withoutVerdicts) };
  return asksOnlyVerdict(filter) ? { kind: "and", filters: [] } : filter;
}

function asksOnlyVerdict(filter: Filter): boolean {
  if (filter.kind === "condition") return filter.key === "outcome" || filter.key === "reward";
  if (filter.kind === "not") return asksOnlyVerdict(filter.filter);
  return filter.kind !== "words" && filter.filters.every(asksOnlyVerdict);
}
