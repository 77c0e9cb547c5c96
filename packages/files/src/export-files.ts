import type { Reading } from "@tracemend/core";
import {
  checkDataset,
  exportDataset,
  type Manifest,
  runStages,
  Where,
  Withholding,
} from "@tracemend/exporter";
import { datasetInput } from "./dataset-input.js";
import { exportInOwnProcess, suitsOwnProcess } from "./export-process.js";
import type { FileOptions, FilesOptions } from "./file-options.js";
import { inputFiles, type InputFiles } from "./folders/files.js";

/**
 * What `tracemend export` does: it reads the files and folders at `paths`, and writes their training files. From 16 MB
 * of input on, the work is done in a child process.
 */
export async function exportFiles(
  paths: string | readonly string[],
  options: FilesOptions & { outDir: string },
): Promise<Manifest> {
  const files = await inputFiles([paths].flat(), options.outDir);
  return suitsOwnProcess(files, options)
    ? exportInOwnProcess([paths].flat(), options)
    : exportInput(files, options);
}

/** `exportFiles` in this process, whatever the size. */
export async function exportHere(
  paths: readonly string[],
  options: FilesOptions & { outDir: string },
): Promise<Manifest> {
  return exportInput(await inputFiles(paths, options.outDir), options);
}

async function exportInput(
  files: InputFiles,
  { outDir, ...given }: FilesOptions & { outDir: string },
): Promise<Manifest> {
  const { readings, options } = await datasetInput(files, given);
  return exportDataset(readings, { ...options, outDir });
}

/** All that `exportFiles` does but the writing. */
export async function checkFiles(
  paths: string | readonly string[],
  given: FilesOptions = {},
): Promise<Manifest> {
  const { readings, options } = await datasetInput(await inputFiles([paths].flat()), given);
  return checkDataset(readings, options);
}

/**
 * The annotations in files and folders, to be read once. What the configuration's deletion list or retention limit
 * withholds comes as left out. Nothing is redacted yet: that is the export's work, under its own options. If nothing
 * is to be withheld, and `exportDataset` is given the result as it is, a large file is read on several threads.
 */
export async function readFiles(
  paths: string | readonly string[],
  given: FileOptions = {},
): Promise<AsyncIterable<Reading>> {
  const { readings, options } = await datasetInput(await inputFiles([paths].flat()), given);
  const withholding = new Withholding(options);
  const leavesOut = withholding.isActive || given.where !== undefined;
  return leavesOut ? runStages([withholding, new Where(given.where)], readings) : readings;
}
