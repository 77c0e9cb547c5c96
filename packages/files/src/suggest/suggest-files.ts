import { requirePath } from "@tracemend/exporter";
import { inputFiles } from "../folders/files.js";
import type { SuggestSummary } from "./suggest-findings.js";
import type { SuggestFilesOptions } from "./suggest-options.js";
import { suggestToFolder } from "./write-suggestions.js";

/**
 * What `tracemend suggest` does: it proposes corrections of the traces at `paths`, and writes them to `outDir`.
 * Throws an `InputError` for a wrong input, an environment that does not start, or a model that never answers.
 */
export async function suggestFiles(
  paths: string | readonly string[],
  { outDir, ...options }: SuggestFilesOptions & { outDir: string },
): Promise<SuggestSummary> {
  requirePath("outDir", outDir);
  return suggestToFolder(await inputFiles([paths].flat()), outDir, options);
}
