import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Writable } from "node:stream";
import { InputError, type Reading, type Readings } from "@tracemend/core";
import {
  Redactor,
  runStages,
  type ShardEnd,
  type ShardPosition,
  Where,
  Withholding,
} from "@tracemend/exporter";
import { Model, mostRequests, replayReadings, type Sandbox } from "@tracemend/replay";
import { datasetInput } from "../dataset-input.js";
import type { InputFiles } from "../folders/files.js";
import { REPLAY_REPORT, REPLAYED_FILE } from "../folders/folder.js";
import { refuseExport } from "../shards/refuse-export.js";
import { ModelFindings } from "./model-findings.js";
import { ReplayFindings, type ReplaySummary } from "./replay-findings.js";
import type { ReplayFilesOptions } from "./replay-options.js";
import { intoShardFolder, settingsId, type ShardWork, withoutOutput, writeShard } from "./shard-folder.js";
import { withSandbox } from "./with-sandbox.js";

/** An episode with a model mostly waits, so the number of cores does not matter. */
const CONCURRENCY_WITH_MODEL = 8;

export async function replayToFolder(
  given: InputFiles,
  outDir: string,
  options: ReplayFilesOptions,
): Promise<ReplaySummary> {
  await refuseExport(outDir, "replay");
  const files = withoutOutput(given, join(outDir, REPLAYED_FILE));
  const { env, replaceTyped = false, model, maxTurns, signal } = options;
  return inEnvironment(options, async (sandbox) => {
    const asked = model && [model.model, model.baseUrl, model.parameters, maxTurns];
    const settings = await settingsId(env, sandbox, replaceTyped, asked);
    return intoShardFolder({ outDir, file: REPLAYED_FILE, settings, signal }, async (work) => {
      const { report, summary } = await replayInto(work, files, sandbox, options);
      const reportPath = join(outDir, REPLAY_REPORT);
      await (report ? writeFile(reportPath, report) : rm(reportPath, { force: true }));
      return {
        result: summary,
        hasAllReplies: model !== undefined && !hasWorkLeft(summary, model.maxRequests),
      };
    });
  });
}

/** As a filter: the files are one part of the input, and its shard goes to a stream, which stays open. */
export function replayToStream(
  files: InputFiles,
  stream: Writable,
  position: ShardPosition | undefined,
  options: ReplayFilesOptions,
): Promise<ReplaySummary> {
  const shard: ShardEnd = { records: 0, position };
  return inEnvironment(options, async (sandbox) => {
    return (await replayInto({ openStream: () => stream }, files, sandbox, options, shard)).summary;
  });
}

function inEnvironment<Result>(
  options: ReplayFilesOptions,
  work: (sandbox: Sandbox) => Promise<Result>,
): Promise<Result> {
  const { model, samples, concurrency = model && CONCURRENCY_WITH_MODEL } = options;
  return withSandbox({ ...options, concurrency }, async (sandbox) => {
    if (samples === undefined || (model && (await sandbox.facts()).canVerify)) return work(sandbox);
    throw new InputError({
      cause: "--samples counts the runs of a model that a verifier passes.",
      remedy: model ? "Give the environment a verifier." : "Add --model and --base-url.",
    });
  });
}

function hasWorkLeft({ counts, model }: ReplaySummary, cap: number | undefined): boolean {
  return counts.infrastructure_error > 0 || (counts.stopped > 0 && model?.usage.requests === cap);
}

/** Writes the replayed readings as a shard, which every command reads as it would read the input. */
async function replayInto(
  { openStream, journal, replies }: ShardWork,
  files: InputFiles,
  sandbox: Sandbox,
  { replaceTyped, signal, onProgress, model: named, maxTurns, samples, onPlan, ...given }: ReplayFilesOptions,
  shard?: ShardEnd,
): Promise<ReplayFindings> {
  const { readings, options } = await datasetInput(files, given, { acceptsTraces: true, shard });
  const { version: environment, canVerify } = await sandbox.facts();
  const redactor = new Redactor(options, undefined);
  const redacted = (text: string): Promise<string> => redactor.text(text);
  const model = named && new Model({ ...named, journal: replies, givesUp: true });
  const findings = new ReplayFindings(
    { environment, has_verifier: canVerify },
    redacted,
    model && new ModelFindings(model, redacted),
  );

  async function* replayed(): AsyncGenerator<Reading> {
    // What is on the deletion list is not run. Secrets are replaced only afterwards, since a call may need them.
    let allowed: Readings = runStages<Reading>(
      [new Withholding(options), new Where(options.where, shard !== undefined)],
      readings,
      signal,
    );
    if (model) {
      // All is read first, so that the cost is known and a broken file is found before anything is paid for.
      const all: Reading[] = [];
      for await (const reading of allowed) all.push(reading);
      onPlan?.(mostRequests(all, { samples, maxTurns }));
      allowed = all;
    }
    const settings = { replaceTyped, journal, model, maxTurns, samples, signal };
    for await (const one of replayReadings(allowed, sandbox, settings)) {
      signal?.throwIfAborted();
      await findings.add(one);
      onProgress?.(findings.count);
      yield one.reading;
      yield* one.pairs ?? [];
    }
  }
  await writeShard(replayed(), options, openStream(), shard);
  return findings;
}
