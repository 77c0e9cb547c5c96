import type { Readings } from "@tracemend/core";
import type { Manifest } from "../manifest/manifest.js";
import { countsByCode } from "../manifest/reason-codes.js";
import { BuildPairs, type RunCounts } from "../pairs/build-pairs.js";
import type { PairOptions } from "../pairs/pair-options.js";
import { type ExportOptions, exportWith } from "./export-dataset.js";
import { settingsOf } from "./options.js";

/**
 * Builds pairs from runs, errors put in by people, and votes, and writes them as `exportDataset` would, in the
 * contracts format by default. A run that nobody annotated is a correction by `NOBODY` with no edits.
 */
export async function exportPairs(
  readings: Readings,
  options: ExportOptions & PairOptions,
): Promise<Manifest & RunCounts> {
  const builder = new BuildPairs(options, settingsOf(options));
  const isSplit = (options.split ?? options.splitsFrom) !== undefined;
  const manifest = await exportWith([builder], readings, {
    ...options,
    seed: isSplit ? options.seed : undefined,
    format: options.format ?? "contracts",
    annotators: "each",
  });
  const passedOver = countsByCode("passed_over", builder.counts.passed_over);
  return {
    ...manifest,
    counts_by_code: { ...manifest.counts_by_code, passed_over: passedOver },
    ...builder.counts,
  };
}
