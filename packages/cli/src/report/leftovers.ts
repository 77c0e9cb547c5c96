import { counted } from "@tracemend/core";
import type { DeletionList } from "@tracemend/exporter";
import { type InputFiles, listedExportsNear } from "@tracemend/files";
import { passedOverSummary } from "./passed-over-summary.js";
import type { Section } from "./print.js";
import { listedExportsSummary } from "./privacy-summary.js";

/** What an export to `out` left alone: files that it did not read, and other exports that need its deletion list. */
export async function leftovers(
  files: InputFiles,
  out: string,
  deleted: DeletionList | undefined,
): Promise<Section[]> {
  const listed = listedExportsSummary(await listedExportsNear(out, deleted));
  return [passedOverSummary(files.passedOver), listed, unfitRowsSummary(files)];
}

function unfitRowsSummary(files: InputFiles): Section {
  const count = files.filter(({ hasUnfitRows }) => hasUnfitRows).length;
  const line =
    `The rows of ${counted(count, "shard")} were made again, as the stored ones are of other flags or another version. ` +
    "The merge is quickest when the workers get the same flags.";
  return { data: {}, lines: count > 0 ? [line] : [] };
}
