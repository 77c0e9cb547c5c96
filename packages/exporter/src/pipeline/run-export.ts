import { basename } from "node:path";
import { contentId, Json, type Readings } from "@tracemend/core";
import { checksummedFiles } from "@tracemend/rows";
import { type Manifest, manifestOf } from "../manifest/manifest.js";
import type { Destination } from "../output/destination.js";
import { HeldBytes } from "../output/held-bytes.js";
import { DELETIONS } from "../privacy/earlier-rules.js";
import { Redactor } from "../privacy/redactor.js";
import { Withholding } from "../privacy/withholding.js";
import { ChooseAnnotations } from "../select/annotators/choose.js";
import { assignmentText, SAVED_SPLITS } from "../select/split/saved.js";
import type { Splitter } from "../select/split/splitter.js";
import { runStages, type Stage } from "../stage.js";
import { Curate } from "./curate.js";
import { finishFiles } from "./finish-files.js";
import { forTemplate, statedModel, chatTemplateOf } from "./for-model.js";
import type { DatasetOptions, ExportSettings } from "./options.js";
import { plainOptions, SliceableReadings, sliceMerger, type SliceOptions } from "./slices.js";
import { exportStages } from "./stages.js";
import type { Attempt } from "./task-by-task.js";
import { exportFileNames, UNSPLIT } from "./write-files.js";

/** What an export takes over from its folder, or from its caller. */
interface Start {
  splitter: Splitter | undefined;
  /** The text of an earlier assignment to splits, to hand on. */
  savedSplits?: string | undefined;
  derive?: readonly Stage[];
  withholding?: Withholding;
  attempt?: Attempt | undefined;
}

/** Sets up the stages, takes the readings through them, and commits the files to `out`. */
export async function runExport(
  readings: Readings,
  given: ExportSettings,
  options: DatasetOptions,
  out: Destination,
  { splitter, savedSplits, derive, attempt, withholding = new Withholding(options) }: Start,
): Promise<Manifest> {
  const { signal, onProgress, onProblem, quality } = options;
  const redactor = new Redactor(options, given.tools);
  const template = await chatTemplateOf(options.model, signal);
  const settings = await forTemplate(await redactor.supplied(given), template);
  const splits = splitter?.splits ?? UNSPLIT;
  for (const name of exportFileNames(settings.format.files, splits))
    await out.create(name, checksummedFiles(settings.format).includes(basename(name)));
  const selector =
    quality && new (await import("../select/quality/selector.js")).Selector(quality, settings.tools);
  const held = (selector ?? splitter) && new HeldBytes(out.scratchFile);
  const taskByTask = attempt !== undefined;
  const stages = exportStages({
    settings,
    withholding,
    derive,
    choose: new ChooseAnnotations(settings.annotators, given.tools, taskByTask),
    redactor,
    curate: held && new Curate(selector, splitter, held, out),
    out,
    splits,
    isSlice: false,
    onProgress,
    onProblem: attempt?.onProblem ?? onProblem,
  });

  let source = readings;
  if (readings instanceof SliceableReadings) {
    const slicing: SliceOptions = {
      dataset: plainOptions(options),
      template,
      deletions: withholding.deletions.text,
      groupRules: splitter?.report.rules,
      taskByTask,
      isDry: !out.stagedPath,
    };
    source = readings.read(sliceMerger(stages, slicing, { out, held, signal }));
  }
  // The last stage yields nothing, so one step runs them to the end.
  await runStages(stages, source, signal).next();
  attempt?.confirm();

  await finishFiles(out, settings, options, selector, {
    [SAVED_SPLITS]: splitter ? assignmentText(splitter.assignment) : savedSplits,
    [DELETIONS]: withholding.deletions.isEmpty ? undefined : withholding.deletions.text,
  });
  const manifest = manifestOf([
    ...stages.map((stage) => stage.report?.() ?? {}),
    {
      options: { ...(await statedOptions(settings, options)), ...(template && statedModel(template)) },
      files_passed_over: options.filesPassedOver,
      quality: selector?.report,
      splits: splitter?.report,
      files: await out.close(),
    },
  ]);
  await options.beforeCommit?.();
  signal?.throwIfAborted();
  await out.commit(manifest);
  return manifest;
}

async function statedOptions(
  settings: ExportSettings,
  { redact }: DatasetOptions,
): Promise<Manifest["options"]> {
  const { format, stale, sft, tools, system, where } = settings;
  return {
    format: format.name,
    stale,
    sft,
    annotators: settings.annotators,
    ...(where !== undefined && { where: await new Redactor({ redact }, undefined).text(where) }),
    ...(settings.stepAxis !== "valid" && { step_axis: settings.stepAxis }),
    ...(settings.learnFromRuns && { learn_from_runs: true }),
    ...(settings.verified && { verified: true }),
    ...(settings.acceptVerified && { accept_verified: true }),
    ...(settings.minGain !== undefined && { min_gain: settings.minGain }),
    ...(settings.criteria && { criteria: settings.criteria }),
    ...(format.name === "contracts" && { gamma: settings.gamma }),
    tools: tools ? contentId(tools) : null,
    system: system === undefined ? null : contentId(Json.from(system)),
  };
}
