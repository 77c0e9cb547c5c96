import { join } from "node:path";
import {
  InputError,
  isCorrection,
  type Proposal,
  type Reading,
  type Readings,
  revise,
  toolList,
} from "@tracemend/core";
import {
  acceptWork,
  ChooseAnnotations,
  type DatasetOptions,
  Redactor,
  runStages,
  type Stage,
  Where,
  Withholding,
} from "@tracemend/exporter";
import { Model, replayReadings, type Sandbox } from "@tracemend/replay";
import { Suggester } from "@tracemend/suggest";
import { datasetInput } from "../dataset-input.js";
import { type InputFiles, inputFiles } from "../folders/files.js";
import { PROPOSALS_FILE } from "../folders/folder.js";
import { usageOf } from "../replay/model-findings.js";
import {
  intoShardFolder,
  settingsId,
  type ShardWork,
  withoutOutput,
  writeShard,
} from "../replay/shard-folder.js";
import { withSandbox } from "../replay/with-sandbox.js";
import { refuseExport } from "../shards/refuse-export.js";
import { SuggestFindings, type SuggestSummary } from "./suggest-findings.js";
import type { SuggestFilesOptions } from "./suggest-options.js";

/** A request mostly waits, so the number of cores does not matter. */
const REQUESTS_AT_ONCE = 8;

export async function suggestToFolder(
  given: InputFiles,
  outDir: string,
  options: SuggestFilesOptions,
): Promise<SuggestSummary> {
  const { env, note, model, concurrency, signal } = options;
  if (note !== undefined && (!model || note.trim() === ""))
    throw new InputError({
      cause: "--note tells a model, in a few words, which fix to write.",
      remedy: model ? "Say what is wrong, or leave the flag out." : "Add --model and --base-url.",
    });
  await refuseExport(outDir, "suggest");
  const files = withoutOutput(given, join(outDir, PROPOSALS_FILE));
  const write = async (sandbox?: Sandbox): Promise<SuggestSummary> => {
    const settings = sandbox ? await settingsId(env!, sandbox) : "none";
    return intoShardFolder({ outDir, file: PROPOSALS_FILE, settings, signal }, async (work) => {
      const { summary, hasWorkLeft } = await suggestInto(work, files, sandbox, options);
      return { result: summary, hasAllReplies: model !== undefined && !hasWorkLeft };
    });
  };
  return env === undefined ? write() : withSandbox({ env, concurrency, signal }, write);
}

async function suggestInto(
  { openStream, journal, replies }: ShardWork,
  files: InputFiles,
  sandbox: Sandbox | undefined,
  { like, note, model: named, concurrency, signal, onProgress, ...given }: SuggestFilesOptions,
): Promise<SuggestFindings> {
  const { readings, options } = await datasetInput(files, given, { acceptsTraces: true });
  const tools = given.tools === undefined ? (await sandbox?.facts())?.tools : toolList(given.tools);
  const redactor = new Redactor(options, undefined);
  const findings = new SuggestFindings((text) => redactor.text(text));
  const { summary } = findings;
  const model = named && new Model({ ...named, journal: replies, givesUp: true });
  const suggester = new Suggester({
    tools,
    model,
    note,
    signal,
    concurrency: concurrency ?? REQUESTS_AT_ONCE,
  });

  if (like !== undefined) {
    const input = await datasetInput(await inputFiles([like].flat()), given);
    let corrections = 0;
    for await (const reading of currentWork(input.readings, input.options, undefined, signal)) {
      if (reading.kind === "problem") await findings.addProblem(reading.problem);
      if (!isCorrection(reading)) continue;
      corrections++;
      suggester.learnFrom(reading);
    }
    summary.like = { corrections, fixes: suggester.fixCount };
  }

  async function* proposed(): AsyncGenerator<Proposal> {
    for await (const found of suggester.suggest(currentWork(readings, options, options.where, signal))) {
      signal?.throwIfAborted();
      await findings.addTrace(found);
      onProgress?.(summary.counts.read);
      if (found.kind === "searched") yield* found.proposals;
    }
    requireResults(findings, files);
  }
  async function* replayed(inSandbox: Sandbox): AsyncGenerator<Reading> {
    summary.verdicts = {};
    for await (const one of replayReadings(proposed(), inSandbox, { journal, signal })) {
      signal?.throwIfAborted();
      await findings.addReplay(one);
      yield one.reading;
    }
  }
  await writeShard(sandbox ? replayed(sandbox) : proposed(), options, openStream());
  if (model) summary.model = { name: model.name, usage: usageOf(model.usage), ...findings.answers };
  return findings;
}

/** A correction that does not fit its trace is a problem. It must not pass for one that has no fix, or mends the trace. */
const fittingEdits: Stage = {
  take(reading) {
    if (!isCorrection(reading) || reading.edits.length === 0) return [reading];
    const { trace, edits, place } = reading;
    const outcome = revise(trace, edits);
    return [
      outcome.ok
        ? reading
        : { kind: "problem", problem: { ...place, traceId: trace.id, ...outcome.problem } },
    ];
  },
};

/** People's work as it now stands. What is on the deletion list is neither learned from nor sent to a model. */
function currentWork(
  readings: Readings,
  options: DatasetOptions,
  where: string | undefined,
  signal: AbortSignal | undefined,
): AsyncGenerator<Reading> {
  return runStages<Reading>(
    [acceptWork, new Withholding(options), new ChooseAnnotations(), new Where(where), fittingEdits],
    readings,
    signal,
  );
}

/** Neither a wrong input nor a dead endpoint may replace good proposals with none. */
function requireResults({ summary, answers, endpointFault }: SuggestFindings, files: InputFiles): void {
  const { counts, problems } = summary;
  if (endpointFault && answers.no_proposal.unavailable === answers.asked) throw new InputError(endpointFault);
  if (counts.proposed + counts.nothing_found + counts.corrected > 0) return;
  const reasons = Object.keys(counts.left_out).join("; ");
  throw new InputError(
    problems[0] ?? {
      file: files.length === 1 ? files[0]!.name : undefined,
      cause: `there is no trace to propose a correction for${reasons && ` (${reasons})`}.`,
      remedy: "Give the traces themselves.",
    },
  );
}
