import { contentId, Json } from "@tracemend/core";
import { evaluateInput, inputFiles, readText } from "@tracemend/files";
import type { EvalReport } from "@tracemend/replay";
import { evalMarkdown } from "../ci/eval-markdown.js";
import { addSummary, summarisingFailure } from "../ci/gate.js";
import { EXIT } from "../exit-codes.js";
import { evalSummary } from "../report/eval-summary.js";
import { planLine } from "../report/model-summary.js";
import { passedOverSummary } from "../report/passed-over-summary.js";
import { percent, printResult } from "../report/print.js";
import { progressBar } from "../report/progress.js";
import { type InputFlags, readSystemPrompt, readToolList } from "./dataset-flags.js";
import { exitWith, hostingEnvironment } from "./environment-module.js";
import { type ModelFlags, modelOptionsIn } from "./model-flags.js";

export interface EvalFlags extends InputFlags, ModelFlags {
  env?: string;
  split?: string;
  system?: string;
  tools?: string;
  compare?: string;
  concurrency?: number;
  minPass?: number;
  summary?: string;
}

export async function runEval(inputs: string[], flags: EvalFlags): Promise<void> {
  const { minPass, env, split, system, modelParams } = flags;
  // Evaluations that run side by side in one folder must not remove each other's replies.
  const settings = [inputs, flags.model, flags.baseUrl, modelParams, env, split, system];
  const journal = `.tracemend-eval-${contentId(Json.from(settings))}`;
  const { report, unread } = await summarisingFailure(flags, async () => {
    const files = await inputFiles(inputs);
    const options = {
      ...flags,
      ...modelOptionsIn(flags),
      journal,
      tools: await readToolList(flags),
      system: await readSystemPrompt(flags),
      compare:
        flags.compare === undefined
          ? undefined
          : (Json.tryParse(await readText(flags.compare))?.toJSON() ?? null),
    };
    const progress = progressBar([], "turn");
    const done = await hostingEnvironment((signal) =>
      evaluateInput(files, {
        ...options,
        signal,
        onPlan: ({ requests }) => console.error(planLine(options.model, requests, flags.maxRequests)),
        onProgress: (count) => progress.update(count),
      }),
    ).finally(() => progress.clear());
    return { report: done, unread: passedOverSummary(files.passedOver) };
  });

  const isMissed = minPass !== undefined && report.pass_rate < minPass;
  const passed = !isMissed && isSound(report);
  printResult(flags.json, report, evalSummary(report, journal), [unread]);
  if (isMissed)
    console.error(
      `tracemend: ${percent(report.pass_rate)} of the turns passed, where --min-pass asks for ${percent(minPass)}.`,
    );
  await addSummary(flags, evalMarkdown(report, passed, minPass));
  exitWith(passed ? EXIT.done : EXIT.problems);
}

const isSound = ({ counts, problems }: EvalReport): boolean => counts.error === 0 && problems.length === 0;
