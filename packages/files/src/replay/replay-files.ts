import { requirePath } from "@tracemend/exporter";
import { inputFiles } from "../folders/files.js";
import type { ReplaySummary } from "./replay-findings.js";
import type { ReplayFilesOptions } from "./replay-options.js";
import { replayToFolder } from "./write-replay.js";

/**
 * What `tracemend replay` does: it runs the traces and corrections at `paths`, and writes them to `outDir` with
 * their real results and verdicts. Throws an `InputError` for a wrong input, or an environment that does not start.
 */
export async function replayFiles(
  paths: string | readonly string[],
  { outDir, ...options }: ReplayFilesOptions & { outDir: string },
): Promise<ReplaySummary> {
  requirePath("outDir", outDir);
  requirePath("env", options.env);
  return replayToFolder(await inputFiles([paths].flat()), outDir, options);
}
