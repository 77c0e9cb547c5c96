import { InputError } from "@tracemend/core";
import { inputFiles, type SuggestFilesOptions, suggestToFolder } from "@tracemend/files";
import { EXIT } from "../exit-codes.js";
import { passedOverSummary } from "../report/passed-over-summary.js";
import { printResult } from "../report/print.js";
import { progressBar } from "../report/progress.js";
import { withProblemRecords } from "../report/replay-summary.js";
import { suggestSummary } from "../report/suggest-summary.js";
import { type InputFlags, readToolList } from "./dataset-flags.js";
import { exitWith, unlessStartFails } from "./environment-module.js";
import { type ModelFlags, modelIfNamed } from "./model-flags.js";
import { type PrivacyFlags, redactedIn } from "./privacy-flags.js";

export interface SuggestFlags
  extends
    InputFlags,
    PrivacyFlags,
    ModelFlags,
    Pick<SuggestFilesOptions, "like" | "note" | "env" | "concurrency"> {
  out: string;
  tools?: string;
}

export async function runSuggest(inputs: string[], flags: SuggestFlags): Promise<void> {
  if (flags.out === "-")
    throw new InputError({
      cause: "suggest writes a folder, and not to stdout.",
      remedy: "Name one with --out.",
    });
  const options = {
    ...flags,
    redact: redactedIn(flags),
    model: modelIfNamed(flags),
    tools: await readToolList(flags),
  };
  const files = await inputFiles(inputs);
  const progress = progressBar(files, "trace");
  const summary = await unlessStartFails(progress, (signal) =>
    suggestToFolder(files, flags.out, { ...options, signal, onProgress: (count) => progress.update(count) }),
  );
  if (!summary) return;
  printResult(flags.json, withProblemRecords(summary), suggestSummary(summary, flags.out), [
    passedOverSummary(files.passedOver),
  ]);
  exitWith(summary.problem_count > 0 ? EXIT.problems : EXIT.done);
}
