import { basename } from "node:path";
import { contentId, Json, type Reading } from "@tracemend/core";
import { chooseAnnotations } from "./annotators/choose.js";
import { SecondPass } from "./curation/second-pass.js";
import { wantsSplits } from "./curation/split/rules.js";
import { assignmentText, SAVED_SPLITS, savedText } from "./curation/split/saved.js";
import type { Splitter } from "./curation/split/splitter.js";
import { Ledger } from "./ledger.js";
import { type Manifest, readManifest } from "./manifest.js";
import { type DatasetOptions, type ExportSettings, settingsOf } from "./options.js";
import { outcomeOf } from "./outcome.js";
import { type Destination, dryRun } from "./output/destination.js";
import { StagedFolder } from "./output/staged-folder.js";
import { gatherVotes } from "./pairs/gather-votes.js";
import { Rankings } from "./pairs/rankings.js";
import { Redactor } from "./privacy/redactor.js";
import { requireEarlierRules, Withholding } from "./privacy/withholding.js";
import { Repeats } from "./repeats.js";
import { README, REPORT } from "./trainers/readme.js";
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
export function exportDataset(corrections: Readings, options: ExportOptions): Promise<Manifest> {
  return exportDerived(corrections, undefined, options);
}

/** Makes other readings out of those that the deletion list and the retention limit let through. */
type Derive = (allowed: Readings) => Readings;

/** `exportDataset`, of what `derive` makes of the corrections. */
export async function exportDerived(
  corrections: Readings,
  derive: Derive | undefined,
  options: ExportOptions,
): Promise<Manifest> {
  const settings = settingsOf(options);
  const { files, sideFiles = {} } = settings.format;
  const out = await StagedFolder.open(options.outDir);
  try {
    const earlier = await readManifest(options.outDir);
    requireEarlierRules(options, earlier?.privacy, options.outDir);
    // A card that someone has changed cannot be removed, and its figures must not outlive its export.
    if (earlier?.files[REPORT] || options.parquet) await out.expect([README]);
    const splitter = await splitterOf(options, files, options.outDir);
    await out.expect([...Ledger.files(files, splitter?.splits ?? UNSPLIT), ...Object.keys(sideFiles)]);
    // An export without splits hands the assignment on, or the next one would move groups out of test.
    const saved = splitter ? undefined : await savedText(options.outDir);
    return await run(corrections, settings, options, out, { splitter, saved, derive });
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
  given: ExportSettings,
  options: DatasetOptions,
  out: Destination,
  {
    splitter,
    saved,
    derive,
  }: { splitter: Splitter | undefined; saved?: string | undefined; derive?: Derive | undefined },
): Promise<Manifest> {
  const { signal, onProgress, onProblem } = options;
  const [withholding, redactor] = [new Withholding(options), new Redactor(options)];
  const settings = await redactor.supplied(given);
  const { format, stale, sft, tools, system } = settings;
  const splits = splitter?.splits ?? UNSPLIT;
  for (const name of Ledger.files(format.files, splits)) {
    await out.create(name, format.sideFiles !== undefined && format.files.includes(basename(name)));
  }
  const ledger = new Ledger(out, splits);
  const selector =
    options.quality && new (await import("./quality/selector.js")).Selector(options.quality, tools);
  const curators = [selector, splitter].filter((curator) => curator !== undefined);
  const second = curators.length > 0 ? await SecondPass.open(curators, ledger, out) : undefined;
  const repeats = new Repeats();
  const rankings = new Rankings();
  const abortable = (source: Readings): Readings => (signal ? untilAborted(source, signal) : source);
  const allowed = withholding.over(abortable(corrections));
  const readings = derive ? abortable(derive(allowed)) : allowed;
  try {
    for await (const chosen of gatherVotes(chooseAnnotations(readings, given, signal))) {
      const reading = redactor.suspects(chosen) ? await redactor.redact(chosen, given.tools) : chosen;
      const outcome = outcomeOf(reading, settings, repeats);
      if (reading.kind === "comparison" && outcome.kind !== "problem") rankings.add(reading);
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
  for (const [name, { rows }] of Object.entries(rowFiles))
    if (rows === 0 && format.rareFiles?.includes(basename(name))) await out.remove(name);
  const sideFiles = new Map(
    Object.entries(format.sideFiles ?? {}).map(([name, content]) => [name, content(rowFiles, settings)]),
  );
  if (options.parquet) {
    const { writeParquet } = await import("./parquet/write-parquet.js");
    sideFiles.set(README, await writeParquet(out, rowFiles, sideFiles.get(README), signal));
  }
  await selector?.write(out);
  for (const [name, text] of sideFiles) {
    await out.create(name, name === README);
    out.write(name, [text], 0);
  }
  const assignment = splitter ? assignmentText(splitter.assignment) : saved;
  if (assignment !== undefined) {
    await out.create(SAVED_SPLITS);
    out.write(SAVED_SPLITS, [assignment], 0);
  }
  const [shortcuts, ranked] = [ledger.shortcuts.report(), rankings.report()];
  const manifest: Manifest = {
    format_version: 1,
    generator: "tracemend",
    options: {
      format: format.name,
      stale,
      sft,
      annotators: settings.annotators,
      ...(settings.stepAxis !== "valid" && { step_axis: settings.stepAxis }),
      ...(settings.criteria && { criteria: settings.criteria }),
      ...(format.name === "contracts" && { gamma: settings.gamma }),
      tools: tools ? contentId(tools) : null,
      system: system === undefined ? null : contentId(Json.from(system)),
    },
    ...ledger.totals,
    privacy: { ...redactor.report, ...withholding.report },
    ...(selector && { quality: selector.report }),
    ...(splitter && { splits: splitter.report }),
    ...(shortcuts && { shortcuts }),
    ...(ranked.length > 0 && { rankings: ranked }),
    files: await out.close(),
  };
  signal?.throwIfAborted();
  await out.commit(manifest);
  return manifest;
}
