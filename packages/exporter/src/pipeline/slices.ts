import { InputError, type Problem, type Reading, toJson } from "@tracemend/core";
import { checksummedFiles } from "@tracemend/rows";
import type { Destination } from "../output/destination.js";
import type { HeldBytes } from "../output/held-bytes.js";
import { type Extent, HeldOutput, type Placement, type Placements } from "../output/held-output.js";
import { DeletionDigests } from "../privacy/deletion-list.js";
import { Redactor } from "../privacy/redactor.js";
import { Withholding } from "../privacy/withholding.js";
import { ChooseAnnotations } from "../select/annotators/choose.js";
import type { GroupRules } from "../select/split/facts.js";
import { flushStages, passItem, ReadAgain, type Stages } from "../stage.js";
import type { TemplateSource } from "../templates/template-source.js";
import { HELD, HoldForSplit } from "./curate.js";
import { forTemplate } from "./for-model.js";
import { type DatasetOptions, settingsOf } from "./options.js";
import { exportStages } from "./stages.js";
import { UNSPLIT } from "./write-files.js";

/**
 * Rows for each turn of a long trace can be hundreds of times its size. A slice with more output than this goes back to
 * the main thread, which streams it.
 */
const MOST_HELD_BYTES = 1 << 24;

/** What a thread needs to export slices, as plain data. */
export interface SliceOptions {
  dataset: DatasetOptions;
  template: TemplateSource | undefined;
  /** The text of all deletion lists that hold, those of the output folder among them. */
  deletions: string;
  /** Set for an export with splits. */
  groupRules: GroupRules | undefined;
  /** See `ChooseAnnotations`. */
  taskByTask: boolean;
  isDry: boolean;
}

/** What a slice adds to an export, worked out as if there were no others. Its bytes stay with its thread. */
export interface SliceExport {
  /** The state of each stage. */
  states: unknown[];
  /** The main thread writes these itself. */
  problems: Problem[];
  extents: Record<string, Extent>;
}

export interface SliceMerger {
  options: SliceOptions;
  /**
   * Merges the next slice of the input, and returns where its bytes go. Undefined if a stage refuses it, as when it
   * repeats an earlier id. The main thread must then read the slice again. For rows that are stored beside a shard,
   * `stored` says where they are. Those that wait for a split are read from there later, and get no placement.
   */
  merge(slice: SliceExport, stored?: Record<string, Placement>): Promise<Placements | undefined>;
}

/** Readings whose source can hand slices to other threads. */
export class SliceableReadings implements AsyncIterable<Reading> {
  constructor(
    /** With a merger, it leaves out the readings of each slice that is merged. */
    readonly read: (merger?: SliceMerger) => AsyncIterable<Reading>,
    readonly source: {
      /** Whether `read` may be called a second time, which a pipe does not allow. */
      canReadAgain: boolean;
      /** Whether it has several parts, which may hold versions of one annotation. */
      mayOverlap: boolean;
    },
  ) {}

  [Symbol.asyncIterator](): AsyncIterator<Reading> {
    return this.read()[Symbol.asyncIterator]();
  }
}

/** Undefined if the readings need the rest of the input, or if the output is too large to hold. */
export type SliceExporter = (
  readings: readonly Reading[],
) => Promise<{ slice: SliceExport; output: HeldOutput } | undefined>;

/** The thread's side: it runs new stages on each slice. */
export async function sliceExporter(options: SliceOptions): Promise<SliceExporter> {
  const { dataset, template, deletions, groupRules, taskByTask, isDry } = options;
  const given = settingsOf(dataset);
  const settings = await forTemplate(await new Redactor(dataset, given.tools).supplied(given), template);
  const withholding = new Withholding(dataset, DeletionDigests.parse(JSON.parse(deletions)));
  return async (readings) => {
    const choose = new ChooseAnnotations(settings.annotators, given.tools, taskByTask);
    // Votes are gathered from the whole input.
    if (readings.some((one) => one.kind === "comparison" || choose.holdsBack(one))) return undefined;
    const [out, problems] = [new HeldOutput(isDry), [] as Problem[]];
    const stages = exportStages({
      settings,
      withholding,
      choose,
      redactor: new Redactor(dataset, given.tools, true),
      curate: groupRules && new HoldForSplit(groupRules, out),
      out,
      splits: UNSPLIT,
      isSlice: true,
      onProblem: (problem) => problems.push(problem),
    });
    if (stages.some(({ needsAll }) => needsAll)) return undefined;
    try {
      for (const reading of readings) {
        await passItem(stages, reading);
        if (out.bytes > MOST_HELD_BYTES) return undefined;
      }
      await flushStages(stages);
    } catch (error) {
      // The main thread reads the slice again, and meets the same at the right place in the input.
      if (error instanceof InputError || error instanceof ReadAgain) return undefined;
      throw error;
    }
    if (out.bytes > MOST_HELD_BYTES) return undefined;
    const states = stages.map((stage) => stage.state?.());
    const extents = out.extents(checksummedFiles(settings.format));
    return { slice: { states, problems, extents }, output: out };
  };
}

/** The options without what cannot be sent to another thread or process: the signal, and every function. */
export function plainOptions<Options extends Pick<DatasetOptions, "tools">>(options: Options): Options {
  const plain = Object.entries(options).filter(
    ([key, value]) => key !== "signal" && typeof value !== "function",
  );
  const { tools } = options;
  return { ...(Object.fromEntries(plain) as Options), tools: tools && toJson(tools).toString() };
}

/** The main thread's side. Undefined if these stages or options cannot be shared with other threads. */
export function sliceMerger(
  stages: Stages<never>,
  options: SliceOptions,
  { out, held, signal }: { out: Destination; held: HeldBytes | undefined; signal: AbortSignal | undefined },
): SliceMerger | undefined {
  if (stages.some(({ needsAll }) => needsAll) || typeof options.dataset.format === "object") return undefined;
  return {
    options,
    async merge({ states, problems, extents }, stored) {
      signal?.throwIfAborted();
      await flushStages(stages);
      if (stages.some((stage, at) => stage.accepts?.(states[at]) === false)) return undefined;
      stages.forEach((stage, at) => stage.merge?.(states[at]));
      for (const problem of problems) await passItem(stages, { kind: "problem", problem }, stages.length - 1);
      const place = (name: string, extent: Extent): Placement | undefined => {
        if (name !== HELD) return out.reserve(name, extent);
        return stored ? void held!.refer(stored[name]!, extent.bytes) : held!.reserve(extent.bytes);
      };
      return Object.fromEntries(Object.entries(extents).map(([name, extent]) => [name, place(name, extent)]));
    },
  };
}
