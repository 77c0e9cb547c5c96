import { basename } from "node:path";
import { contentId, Json, type Reading } from "@tracemend/core";
import { chooseAnnotations } from "./annotators/choose.js";
import { SecondPass } from "./curation/second-pass.js";
import { wantsSplits } from "./curation/split/rules.js";
import { assignmentText, SAVED_SPLITS, savedText } from "./curation/split/saved.js";
import type { Splitter } from "./curation/split/splitter.js";
import { Ledger } from "./ledger.js";
import type { Manifest } from "./manifest.js";
import { type DatasetOptions, type ExportSettings, settingsOf } from "./options.js";
import { outcomeOf } from "./outcome.js";
import { type Destination, dryRun } from "./output/destination.js";
import { StagedFolder } from "./output/staged-folder.js";
import { Repeats } from "./repeats.js";
import { untilAborted } from "./until-aborted.js";

const UNSPLIT = [undefined];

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
  const out = await StagedFolder.open(options.outDir);
  try {
    const splitter = await splitterOf(options, files, options.outDir);
    await out.expect([...Ledger.files(files, splitter?.splits ?? UNSPLIT), ...Object.keys(sideFiles)]);
    // An export without splits hands the assignment on, or the next one would move groups out of test.
    const saved = splitter ? undefined : await savedText(options.outDir);
    return await run(corrections, settings, options, out, { splitter, saved });
  } catch (error) {
    await out.discard();
    throw error;
  }
}

/** All that `exportDataset` does but the writing. In the manifest, files have rows and no bytes. */
export async function checkDataset(corrections: Readings, options: DatasetOptions = {}): Promise<Manifest> {
  const settings = settingsOf(options);
  const splitter = await splitterOf(options, settings.format.files);
  return run(corrections, settings, options, dryRun(), { splitter });
}

async function splitterOf(
  options: DatasetOptions,
  files: readonly string[],
  folder?: string,
): Promise<Splitter | undefined> {
  if (!wantsSplits(options)) return undefined;
  const { Splitter } = await import("./curation/split/splitter.js");
  return Splitter.open(options, files, folder);
}

async function run(
  corrections: Readings,
  settings: ExportSettings,
  { signal, onProgress, onProblem }: DatasetOptions,
  out: Destination,
  { splitter, saved }: { splitter: Splitter | undefined; saved?: string | undefined },
): Promise<Manifest> {
  const { format, stale, sft, tools, system } = settings;
  const splits = splitter?.splits ?? UNSPLIT;
  for (const name of Ledger.files(format.files, splits)) {
    await out.create(name, format.sideFiles !== undefined && format.files.includes(basename(name)));
  }
  const ledger = new Ledger(out, splits);
  const curators = splitter ? [splitter] : [];
  const second = curators.length > 0 ? await SecondPass.open(curators, ledger, out) : undefined;
  const repeats = new Repeats();
  const readings = signal ? untilAborted(corrections, signal) : corrections;
  try {
    for await (const reading of chooseAnnotations(readings, settings, signal)) {
      const outcome = outcomeOf(reading, settings, repeats);
      (second ?? ledger).enter(outcome);
      if (outcome.kind === "problem") onProblem?.(outcome.problem);
      onProgress?.(second?.counts ?? ledger.totals.counts);
      const backlog = second?.backlog() ?? out.backlog();
      if (backlog) await backlog;
    }
    await second?.finish(signal);
  } finally {
    await second?.close();
  }
  ledger.close();

  const rowFiles = await out.close();
  for (const [name, content] of Object.entries(format.sideFiles ?? {})) {
    const text = content(rowFiles, settings);
    await out.create(name);
    out.write(name, [text], 0);
  }
  const assignment = splitter ? assignmentText(splitter.assignment) : saved;
  if (assignment !== undefined) {
    await out.create(SAVED_SPLITS);
    out.write(SAVED_SPLITS, [assignment], 0);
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
    ...(splitter && { splits: splitter.report }),
    files: await out.close(),
  };
  signal?.throwIfAborted();
  await out.commit(manifest);
  return manifest;
}
