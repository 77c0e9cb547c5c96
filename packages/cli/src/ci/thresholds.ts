import { grouped } from "@tracemend/core";
import type { Manifest } from "@tracemend/exporter";
import { type Command, InvalidArgumentError } from "commander";

/** A number, or with `percent` a share of the annotations read. */
interface Limit {
  value: number;
  percent: boolean;
}

export interface ThresholdFlags {
  minRows?: number;
  minPairs?: number;
  maxProblems?: Limit;
  maxUnusedEdits?: number;
}

/** One threshold, held against an export. */
export interface ThresholdResult {
  flag: string;
  figure: string;
  found: number;
  limit: string;
  passed: boolean;
}

export function withThresholdFlags(command: Command): Command {
  return command
    .optionsGroup("In CI:")
    .option("--min-rows <n>", "exit with 1 if there are fewer SFT rows, over all splits", count)
    .option("--min-pairs <n>", "exit with 1 if there are fewer DPO pairs, over all splits", count)
    .option(
      "--max-problems <n>",
      "exit with 1 if there are more problems: a count, or a share of the annotations such as 2% (default: 0)",
      limit,
    )
    .option("--max-unused-edits <n>", "exit with 1 if more edits reach no row", count);
}

function count(text: string): number {
  if (!/^\d{1,15}$/.test(text)) throw new InvalidArgumentError("Give a whole number, such as 100.");
  return Number(text);
}

function limit(text: string): Limit {
  if (!text.endsWith("%")) return { value: count(text), percent: false };
  const value = /^\d+(\.\d+)?%$/.test(text) ? parseFloat(text) : NaN;
  if (!(value <= 100)) throw new InvalidArgumentError("Give a share from 0% to 100%.");
  return { value, percent: true };
}

/** The thresholds that were set, and the one on problems, which always applies. */
export function checkThresholds(
  { counts, files, unused_edits: unused }: Pick<Manifest, "counts" | "files" | "unused_edits">,
  flags: ThresholdFlags,
): ThresholdResult[] {
  const rowsIn = (kind: string): number =>
    Object.entries(files).reduce(
      (sum, [name, { rows }]) => sum + (name.endsWith(`_${kind}.jsonl`) ? rows : 0),
      0,
    );
  const held = (
    flag: string,
    figure: string,
    found: number,
    bound: number | undefined,
  ): ThresholdResult[] => {
    if (bound === undefined) return [];
    const isFloor = flag.startsWith("--min");
    const passed = isFloor ? found >= bound : found <= bound;
    return [{ flag, figure, found, limit: `at ${isFloor ? "least" : "most"} ${grouped(bound)}`, passed }];
  };
  const { value, percent } = flags.maxProblems ?? { value: 0, percent: false };
  // 0.7% of 1,000 is 7, though doubles make it a little less.
  const problems = percent ? Math.floor((value * counts.annotations) / 100 + 1e-9) : value;
  return [
    ...held("--min-rows", "SFT rows", rowsIn("sft"), flags.minRows),
    ...held("--min-pairs", "DPO pairs", rowsIn("dpo"), flags.minPairs),
    ...held("--max-problems", "Problems", counts.problems, problems),
    ...held("--max-unused-edits", "Unused edits", unused, flags.maxUnusedEdits),
  ];
}
