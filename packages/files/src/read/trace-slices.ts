import { type EditOptions, jsonPieces, TraceReader } from "@tracemend/core";
import { type Extent, HeldOutput, type Fingerprints } from "@tracemend/exporter";
import { Coverage, type CoverageCounts, type PageOptions, taskWriter } from "@tracemend/label-studio-plugin";
import { TASKS_FILE } from "../tasks/write-tasks.js";
import type { Prepare } from "../threads/slice-runner.js";
import { DistinctTraces, noTraces, type TraceInput, type TraceTotals } from "./distinct-traces.js";

export interface TracesJob {
  kind: "traces";
  file: string;
  read: TraceInput;
  /** Set to make a task of each trace. */
  page: (EditOptions & PageOptions) | undefined;
}

export interface TracesSlice {
  totals: TraceTotals;
  fingerprints: Fingerprints;
  /** Each task has a comma before it. */
  tasks: { extent: Extent; coverage: CoverageCounts } | undefined;
}

/** Reads the traces of a slice, and makes their tasks if asked. */
export function prepareTraces({ file, read, page }: TracesJob): Prepare<TracesSlice> {
  const taskFor = page && taskWriter(page);
  return (records) => {
    const [reader, distinct] = [new TraceReader(read), new DistinctTraces(noTraces(), read)];
    const [output, coverage] = [new HeldOutput(), page && new Coverage(page)];
    for (const record of records) {
      const [reading] = reader.read(record);
      if (reader.hasGathered) return undefined;
      const trace = distinct.take(reading!, file);
      if (!trace || !taskFor) continue;
      coverage!.add(trace);
      output.write(TASKS_FILE, [",\n"], 0);
      output.write(TASKS_FILE, jsonPieces(taskFor(trace)), 1);
    }
    const extent = output.extents()[TASKS_FILE];
    const tasks = extent && { extent, coverage: coverage!.counts };
    return { summary: { totals: distinct.totals, fingerprints: distinct.fingerprints, tasks }, output };
  };
}
