import { contentId, Json, type Reading } from "@tracemend/core";
import { chooseAnnotations } from "./annotators/choose.js";
import { Ledger } from "./ledger.js";
import type { Manifest } from "./manifest.js";
import { type DatasetOptions, type ExportSettings, settingsOf } from "./options.js";
import { outcomeOf } from "./outcome.js";
import { type Destination, dryRun } from "./output/destination.js";
import { StagedFolder } from "./output/staged-folder.js";
import { Repeats } from "./repeats.js";
import { untilAborted } from "./until-aborted.js";

export type Readings = AsyncIterable<Reading> | Iterable<Reading>;

export interface ExportOptions extends DatasetOptions {
  outDir: string;
}

/**
 * Streams corrections into training files, and returns the manifest. It takes the next correction only when
 * the disk has kept up. If it throws, the folder's earlier export is still whole.
 */
export async function exportDataset(corrections: Readings, options: ExportOptions): Promise<Manifest> {
  const settings = settingsOf(options);
  const { files, sideFiles = {} } = settings.format;
  const out = await StagedFolder.open(options.outDir, [...Ledger.files, ...files, ...Object.keys(sideFiles)]);
  try {
    return await run(corrections, settings, options, out);
  } catch (error) {
    await out.discard();
    throw error;
  }
}

/** All that `exportDataset` does but the writing. In the manifest, files have rows and no bytes. */
export async function checkDataset(corrections: Readings, options: DatasetOptions = {}): Promise<Manifest> {
  return run(corrections, settingsOf(options), options, dryRun());
}

async function run(
  corrections: Readings,
  settings: ExportSettings,
  { signal, onProgress, onProblem }: DatasetOptions,
  out: Destination,
): Promise<Manifest> {
  const { format, stale, sft, tools, system } = settings;
  for (const name of format.files) await out.create(name, format.sideFiles !== undefined);
  for (const name of Ledger.files) await out.create(name);
  const ledger = new Ledger(out);
  const repeats = new Repeats();
  const readings = signal ? untilAborted(corrections, signal) : corrections;
  for await (const reading of chooseAnnotations(readings, settings, signal)) {
    const outcome = outcomeOf(reading, settings, repeats);
    ledger.enter(outcome);
    if (outcome.kind === "problem") onProblem?.(outcome.problem);
    onProgress?.(ledger.totals.counts);
    const backlog = out.backlog();
    if (backlog) await backlog;
  }
  ledger.close();

  const rowFiles = await out.close();
  for (const [name, content] of Object.entries(format.sideFiles ?? {})) {
    const text = content(rowFiles, settings);
    await out.create(name);
    out.write(name, [text], 0);
  }
  const manifest: Manifest = {
    format_version: 1,
    generator: "tracemend",
    options: {
      format: format.name,
      stale,
      sft,
      annotators: settings.annotators,
      tools: tools ? contentId(tools) : null,
      system: system === undefined ? null : contentId(Json.from(system)),
    },
    ...ledger.totals,
    files: await out.close(),
  };
  signal?.throwIfAborted();
  await out.commit(manifest);
  return manifest;
}
