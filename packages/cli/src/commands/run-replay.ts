import { InputError } from "@tracemend/core";
import type { ShardPosition } from "@tracemend/exporter";
import { inputFiles, type ReplayFilesOptions, replayToFolder, replayToStream } from "@tracemend/files";
import { EXIT } from "../exit-codes.js";
import { planLine } from "../report/model-summary.js";
import { passedOverSummary } from "../report/passed-over-summary.js";
import { printable, printResult, printResultToStderr } from "../report/print.js";
import { progressBar } from "../report/progress.js";
import { replaySummary, withProblemRecords } from "../report/replay-summary.js";
import type { InputFlags } from "./dataset-flags.js";
import { exitWith, unlessStartFails } from "./environment-module.js";
import { type ModelFlags, modelIfNamed } from "./model-flags.js";
import { type PrivacyFlags, redactedIn } from "./privacy-flags.js";

export interface ReplayFlags
  extends
    InputFlags,
    PrivacyFlags,
    ModelFlags,
    Pick<ReplayFilesOptions, "samples" | "env" | "concurrency" | "replaceTyped"> {
  out: string;
  shard?: ShardPosition;
}

export async function runReplay(inputs: string[], flags: ReplayFlags): Promise<void> {
  const isFilter = flags.out === "-";
  if (flags.shard && !isFilter)
    throw new InputError({ cause: "--shard numbers a shard on stdout.", remedy: "Add --out -." });
  const model = modelIfNamed(flags);

  const files = await inputFiles(inputs);
  const progress = progressBar(files, "episode");
  const summary = await unlessStartFails(progress, (signal) => {
    const options = {
      ...flags,
      redact: redactedIn(flags),
      model,
      onPlan: (most: number) => console.error(printable(planLine(model!.model, most, flags.maxRequests))),
      signal,
      onProgress: (count: number) => progress.update(count),
    };
    return isFilter
      ? replayToStream(files, process.stdout, flags.shard, options)
      : replayToFolder(files, flags.out, options);
  });
  if (!summary) return;

  const unread = passedOverSummary(files.passedOver);
  const lines = replaySummary(summary, isFilter ? undefined : flags.out);
  const data = withProblemRecords(summary);
  if (isFilter) printResultToStderr(flags.json, data, lines, unread);
  else printResult(flags.json, data, lines, [unread]);
  const { read, replayed, not_run: notRun } = summary.counts;
  exitWith(replayed + notRun === read ? EXIT.done : EXIT.problems);
}
