import { InputError, type Reading } from "@tracemend/core";
import { type SliceExport, sliceExporter, type SliceOptions } from "@tracemend/exporter";
import type { ReaderOptions, TaskTimes } from "@tracemend/label-studio-plugin";
import { RecordReader } from "../readers/record-reader.js";
import type { Prepare } from "../threads/slice-runner.js";

export interface CorrectionsJob {
  kind: "corrections";
  file: string;
  read: ReaderOptions;
  options: SliceOptions;
}

export interface CorrectionsSlice {
  slice: SliceExport;
  hasReadings: boolean;
  tasks: TaskTimes;
}

/** Reads the records of a slice, and runs the export's stages on them. */
export async function prepareCorrections(job: CorrectionsJob): Promise<Prepare<CorrectionsSlice>> {
  const exportSlice = await sliceExporter(job.options);
  return async (records) => {
    const reader = new RecordReader(job.read);
    const readings: Reading[] = [];
    try {
      for (const { value, number } of records) {
        for (const reading of reader.read(value, { file: job.file, record: number })) readings.push(reading);
      }
    } catch (error) {
      // The main thread reads the slice again, and throws the same error at the right place in the input.
      if (error instanceof InputError) return undefined;
      throw error;
    }
    const made = reader.isInOrder ? undefined : await exportSlice(readings);
    return (
      made && {
        summary: { slice: made.slice, hasReadings: readings.length > 0, tasks: reader.labelStudio.taskTimes },
        output: made.output,
      }
    );
  };
}
