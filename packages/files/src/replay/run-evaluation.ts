import { rm, stat } from "node:fs/promises";
import { basename, dirname } from "node:path";
import { InputError } from "@tracemend/core";
import { DEFAULT_EVAL_CONCURRENCY, type EvalReport, evaluate, Model, type Sandbox } from "@tracemend/replay";
import { datasetInput } from "../dataset-input.js";
import type { InputFiles } from "../folders/files.js";
import type { EvaluateFilesOptions } from "./evaluate-options.js";
import { withSandbox } from "./with-sandbox.js";

export async function evaluateInput(files: InputFiles, given: EvaluateFilesOptions): Promise<EvalReport> {
  const {
    config,
    from,
    annotatorEmails,
    env,
    split,
    journal,
    concurrency = DEFAULT_EVAL_CONCURRENCY,
  } = given;
  const chosen = split === undefined ? files : inSplit(files, split);
  const { readings, options } = await datasetInput(chosen, { config, from, annotatorEmails });
  const { redact, keepCredentials, delete: deleted, restore, retentionDays } = options;
  const privacy = { redact, keepCredentials, delete: deleted, restore, retentionDays };
  const model = new Model({ ...given, givesUp: true });
  const run = (sandbox?: Sandbox): Promise<EvalReport> =>
    evaluate(readings, { ...given, ...privacy, model, sandbox });
  let isComplete = false;
  try {
    const report = await (env === undefined
      ? run()
      : withSandbox({ env, concurrency, signal: given.signal }, run));
    isComplete = report.usage.unanswered === 0;
    return report;
  } finally {
    if (journal !== undefined && (isComplete || (await stat(journal)).size === 0)) await rm(journal);
  }
}

function inSplit(files: InputFiles, split: string): InputFiles {
  const own = files.filter(({ name }) => basename(dirname(name)) === split);
  if (own.length > 0) return own;
  throw new InputError({
    cause: `the input has no split called ${JSON.stringify(split)}.`,
    remedy: "Give the folder of an export that was made with --split, and name train, dev or test.",
  });
}
