import { InputError, type Readings } from "@tracemend/core";
import { README, REPORT } from "@tracemend/rows";
import { type Manifest, readManifest } from "../manifest/manifest.js";
import { dryRun } from "../output/destination.js";
import { StagedFolder } from "../output/staged-folder.js";
import { DELETIONS, earlierDeletions } from "../privacy/earlier-rules.js";
import { Withholding } from "../privacy/withholding.js";
import { wantsSplits } from "../select/split/rules.js";
import { savedText } from "../select/split/saved.js";
import type { Splitter } from "../select/split/splitter.js";
import type { Stage } from "../stage.js";
import { type DatasetOptions, settingsOf } from "./options.js";
import { runExport } from "./run-export.js";
import { type Attempt, tryingTaskByTask } from "./task-by-task.js";
import { exportFileNames, UNSPLIT } from "./write-files.js";

export interface ExportOptions extends DatasetOptions {
  outDir: string;
}

/**
 * Streams corrections into training files, and returns the manifest. It takes the next correction only when
 * the disk has kept up. If it throws, the folder's earlier export is still whole.
 */
export function exportDataset(corrections: Readings, options: ExportOptions): Promise<Manifest> {
  return tryingTaskByTask(corrections, options, (attempt) => exportWith([], corrections, options, attempt));
}

/** `exportDataset`, with stages that make other readings out of those that may be exported. */
export async function exportWith(
  derive: readonly Stage[],
  corrections: Readings,
  options: ExportOptions,
  attempt?: Attempt,
): Promise<Manifest> {
  const settings = settingsOf(options);
  const { files, sideFiles = {} } = settings.format;
  const out = await StagedFolder.open(options.outDir);
  try {
    const earlier = await readManifest(options.outDir);
    const withholding = new Withholding(options, await earlierDeletions(options, earlier, options.outDir));
    if (!withholding.deletions.isEmpty) await out.expect([DELETIONS]);
    out.beforeCommit(() => requireNoNewDeletions(withholding, options));
    // A card that someone has changed cannot be removed, and its figures must not outlive its export.
    if (earlier?.files[REPORT] || options.parquet) await out.expect([README]);
    const splitter = await splitterOf(options, files, options.outDir);
    await out.expect([...exportFileNames(files, splitter?.splits ?? UNSPLIT), ...Object.keys(sideFiles)]);
    // An export without splits hands the assignment on, or the next one would move groups out of test.
    const savedSplits = splitter ? undefined : await savedText(options.outDir);
    return await runExport(corrections, settings, options, out, {
      splitter,
      savedSplits,
      derive,
      withholding,
      attempt,
    });
  } catch (error) {
    await out.discard();
    throw error;
  }
}

/** Throws an `InputError` if another export gave the folder a list while this one ran without it. */
async function requireNoNewDeletions({ deletions }: Withholding, options: ExportOptions): Promise<void> {
  const { outDir } = options;
  const current = await earlierDeletions(options, await readManifest(outDir), outDir);
  if (current.minus(deletions).isEmpty) return;
  throw new InputError({
    file: outDir,
    cause: "another export added to the deletion list here while this one ran.",
    remedy: "Run this one again.",
  });
}

/** All that `exportDataset` does but the writing. In the manifest, files have rows and no bytes. */
export async function checkDataset(corrections: Readings, options: DatasetOptions = {}): Promise<Manifest> {
  const settings = settingsOf(options);
  return tryingTaskByTask(corrections, options, async (attempt) => {
    const splitter = await splitterOf(options, settings.format.files);
    return runExport(corrections, settings, options, dryRun(), { splitter, attempt });
  });
}

async function splitterOf(
  options: DatasetOptions,
  files: readonly string[],
  folder?: string,
): Promise<Splitter | undefined> {
  if (!wantsSplits(options)) return undefined;
  const { Splitter } = await import("../select/split/splitter.js");
  return Splitter.open(options, files, folder);
}
