import { createWriteStream } from "node:fs";
import { mkdir, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import type { Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { contentId, InputError, Json, type Reading, type Readings } from "@tracemend/core";
import {
  readManifest,
  Redactor,
  removeDeadWork,
  runStages,
  type ShardEnd,
  type ShardPosition,
  ShardWriter,
  Where,
  Withholding,
  workFolder,
} from "@tracemend/exporter";
import { EpisodeJournal, Model, mostRequests, replayReadings, type Sandbox } from "@tracemend/replay";
import { datasetInput } from "../dataset-input.js";
import type { InputFiles } from "../folders/files.js";
import { REPLAY_REPORT, REPLAYED_FILE } from "../folders/folder.js";
import { ModelFindings } from "./model-findings.js";
import { ReplayFindings, type ReplaySummary } from "./replay-findings.js";
import type { ReplayFilesOptions } from "./replay-options.js";
import { withSandbox } from "./with-sandbox.js";

const JOURNAL = ".tracemend-replay-";
const REPLIES = ".tracemend-replies";
/** An episode with a model mostly waits, so the number of cores does not matter. */
const CONCURRENCY_WITH_MODEL = 8;

export async function replayToFolder(
  given: InputFiles,
  outDir: string,
  options: ReplayFilesOptions,
): Promise<ReplaySummary> {
  if (await readManifest(outDir))
    throw new InputError({
      file: outDir,
      cause: "this folder holds an export.",
      remedy: "Give replay one of its own.",
    });
  const files = withoutOutput(given, join(outDir, REPLAYED_FILE));
  return inEnvironment(options, async (sandbox) => {
    const journalName = JOURNAL + (await settingsId(sandbox, options));
    await mkdir(outDir, { recursive: true });
    await removeDeadWork(outDir, 24 * 60);
    // The results of other settings will never be used, and may hold secrets.
    for (const name of await readdir(outDir))
      if (name.startsWith(JOURNAL) && name !== journalName) await rm(join(outDir, name));
    const [stage, journal] = [await workFolder(outDir), await EpisodeJournal.open(join(outDir, journalName))];
    let isFinished = false;
    try {
      const staged = join(stage, REPLAYED_FILE);
      const findings = await replayInto(() => createWriteStream(staged), files, sandbox, options, {
        journal,
        replies: join(outDir, REPLIES),
      });
      const [report, reportPath] = [findings.report, join(outDir, REPLAY_REPORT)];
      await (report ? writeFile(reportPath, report) : rm(reportPath, { force: true }));
      await rename(staged, join(outDir, REPLAYED_FILE));
      isFinished = true;
      const { summary } = findings;
      // Replies are kept until all is done. After that, the same name may stand for a newly trained model.
      if (options.model && !hasWorkLeft(summary, options.model.maxRequests))
        await rm(join(outDir, REPLIES), { force: true });
      return summary;
    } finally {
      await journal.close(isFinished);
      await rm(stage, { recursive: true, force: true });
    }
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
    return (await replayInto(() => stream, files, sandbox, options, { shard })).summary;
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
  openStream: () => Writable,
  files: InputFiles,
  sandbox: Sandbox,
  { replaceTyped, signal, onProgress, model: named, maxTurns, samples, onPlan, ...given }: ReplayFilesOptions,
  { journal, replies, shard }: { journal?: EpisodeJournal; replies?: string; shard?: ShardEnd },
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
  async function* lines(): AsyncGenerator<Uint8Array> {
    const writer = new ShardWriter(options);
    yield* writer.lines(replayed());
    yield await writer.end(shard ?? { records: 0 });
  }
  await pipeline(lines, openStream(), { end: !shard });
  return findings;
}

/** An input folder may hold the output folder. Its earlier output is input only if there is no other. */
function withoutOutput(files: InputFiles, output: string): InputFiles {
  const others = files.filter(({ name }) => resolve(name) !== resolve(output));
  return others.length > 0 ? Object.assign(others, { passedOver: files.passedOver }) : files;
}

/** The same for two runs whose episodes must give the same results, as far as can be told. */
async function settingsId(
  sandbox: Sandbox,
  { env, replaceTyped = false, model, maxTurns }: ReplayFilesOptions,
): Promise<string> {
  return contentId(
    Json.from([
      resolve(env),
      await readFile(env, "utf8"),
      await sandbox.facts(),
      replaceTyped,
      model && [model.model, model.baseUrl, model.parameters, maxTurns],
    ]),
  );
}
