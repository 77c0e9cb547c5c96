import { chooseAnnotations } from "../annotators/choose.js";
import { exportDerived, type ExportOptions, type Readings } from "../export-dataset.js";
import type { Manifest } from "../manifest.js";
import { settingsOf } from "../options.js";
import { PairBuilder, type RunCounts } from "./build-pairs.js";
import type { PairOptions } from "./pair-options.js";

/**
 * Builds pairs from runs, errors put in by people, and votes, and writes them as `exportDataset` would, in the
 * contracts format by default. A run that nobody annotated is a correction by `NOBODY` with no edits.
 */
export async function exportPairs(
  readings: Readings,
  options: ExportOptions & PairOptions,
): Promise<Manifest & RunCounts> {
  const builder = new PairBuilder(options, settingsOf(options));
  const pairs = (allowed: Readings): Readings =>
    builder.pairs(chooseAnnotations(allowed, { annotators: "each" }, options.signal));
  const isSplit = (options.split ?? options.splitsFrom) !== undefined;
  const manifest = await exportDerived(readings, pairs, {
    ...options,
    seed: isSplit ? options.seed : undefined,
    format: options.format ?? "contracts",
    annotators: "each",
  });
  return { ...manifest, ...builder.counts };
}
